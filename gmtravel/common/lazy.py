"""A sequence whose items are made as they are read, and not kept."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Lazy(Sequence[T], Generic[K, T]):
    def __init__(self, keys: Sequence[K], make: Callable[[Sequence[K]], Iterator[T]]) -> None:
        self._keys, self._make = keys, make

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[T]:
        return self._make(self._keys)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Lazy(self._keys[index], self._make)
        return next(self._make([self._keys[index]]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lazy | tuple) and tuple(self) == tuple(other)

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled as a tuple of its items, since they are made from an open campaign."""
        return tuple, (tuple(self),)
