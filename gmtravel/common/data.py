"""The immutable record that results and events are made of, and any record as JSON."""

from collections.abc import Iterator, Mapping
from inspect import get_annotations
from pathlib import Path
from typing import Annotated, Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform

from pydantic import BaseModel

T = TypeVar("T")
_MUTABLE = (dict, list)
_IF_GIVEN = "This field is a key only when it is given. Otherwise its attribute has the default."
IfGiven = Annotated[T, _IF_GIVEN]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Data(Mapping[str, object]):
    """Declare fields as on a frozen dataclass, which would cost ten times as much at start-up.

    Each field is an attribute and a key. One that Python reserves is spelt `from_`, and one that
    starts with an underscore is no key.
    """

    kinds: ClassVar[dict[str, Any]] = {}  # each field's annotation
    _keys: ClassVar[dict[str, str]] = {}  # each key's field
    _if_given: ClassVar[set[str]] = set()

    def __init_subclass__(cls) -> None:
        own = get_annotations(cls).items()
        inherited = {k: v for base in cls.__bases__ for k, v in getattr(base, "kinds", {}).items()}
        cls.kinds = inherited | {name: kind for name, kind in own if "ClassVar" not in str(kind)}
        marks = {name: getattr(kind, "__metadata__", ()) for name, kind in cls.kinds.items()}
        cls._if_given = {name for name in marks if _IF_GIVEN in marks[name]}
        always = (name for name in cls.kinds if name[0] != "_" and name not in cls._if_given)
        cls._keys = {name.rstrip("_"): name for name in always}

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __getitem__(self, key: str) -> Any:
        return getattr(self, self._keys[key]) if key in self._keys else vars(self)[key]

    def __iter__(self) -> Iterator[str]:
        yield from self._keys
        yield from (
            key for key in vars(self) if key not in type(self).kinds or key in self._if_given
        )

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return bool(self._keys or vars(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={self[key]!r}' for key in self)})"

    def with_fields(self, fields: Mapping[str, object]) -> Self:
        """A copy with these fields as well, which need not be declared: a drive adds its own."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        vars(copy).update(frozen_fields(fields))
        return copy


def frozen_fields(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: frozen(v) if isinstance(v, _MUTABLE) else v for name, v in fields.items()}


def frozen(value: object) -> Any:
    """Make a value read-only: each dict becomes a `Data`, and each list a tuple."""
    if isinstance(value, dict):
        return Data().with_fields(value)
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def plain(value: Any, *, brief: bool = False) -> Any:
    """A value as JSON holds it. With `brief`, a record leaves out the fields at their defaults."""
    if isinstance(value, str | int | float) or value is None:
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        defaults = value._field_defaults if brief else {}  # type: ignore[attr-defined]
        return {
            name: item if isinstance(item, str | int) else plain(item, brief=brief)
            for name, item in zip(value._fields, value, strict=True)
            if defaults.get(name, defaults) != item
        }
    if isinstance(value, BaseModel):
        value = dict(value)
    if isinstance(value, Mapping):
        usual = type(value) if brief and isinstance(value, Data) else None
        return {
            key: plain(value[key], brief=brief)
            for key in value
            if not usual or getattr(usual, key, usual) != value[key]
        }
    return str(value) if isinstance(value, Path) else [plain(item, brief=brief) for item in value]
