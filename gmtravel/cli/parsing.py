"""Which options have been typed, and as what."""

from collections.abc import Iterable, Sequence

from gmtravel.common.options import REQUIRED, Parameter, Raw

HELP_FLAGS = ("--help", "-h")


def typed_flags(words: Sequence[str], parameters: Iterable[Parameter]) -> list[str]:
    """The words that are flags, and not some flag's value."""
    valued = {flag for each in parameters if not each.is_switch for flag in each.flags}
    flags, rest = [], iter(words)
    for word in rest:
        if word == "--":
            break
        if word.startswith("-") and len(word) > 1:
            flags.append(word.partition("=")[0] if word.startswith("--") else word[:2])
            if word in valued:
                next(rest, None)
    return flags


def parse(
    name: str, words: Sequence[str], parameters: Sequence[Parameter], *, lenient: bool = False
) -> dict[str, Raw]:
    """With `lenient`, whatever else is typed is passed over."""
    # Each option costs Typer a third of a millisecond, so it is told only of those that are typed.
    flags = set(typed_flags(words, parameters))
    needed = tuple(
        each
        for each in parameters
        if each.is_argument or each.default is REQUIRED or flags & {*each.flags}
    )
    required = any(each.default is REQUIRED for each in needed)
    if not (words or required) or (lenient and not needed):
        return {}
    from gmtravel.cli.typer_parser import typed_values

    values = typed_values(name, words, needed, lenient)
    typed = {each.name: values[each.name] for each in needed}
    return {name: value for name, value in typed.items() if value is not None and value != []}
