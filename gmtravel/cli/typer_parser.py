"""Typer reads the words. Each option comes back as it was typed, for its own type to check."""

import inspect
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import typer

from gmtravel.common.errors import BadInput
from gmtravel.common.options import REQUIRED, Parameter


def typed_values(
    name: str, words: Sequence[str], parameters: tuple[Parameter, ...], lenient: bool
) -> dict[str, Any]:
    try:
        values: dict[str, Any] = _command(parameters, lenient).main(
            list(words), name, standalone_mode=False
        )
    except typer.TyperException as error:
        said = error.format_message()
        fix = "Join pairs with commas." if "=" in said else "A name with spaces needs quotes."
        hint = f". {fix}" if "extra argument" in said else ""
        raise BadInput(f"{said}{hint} See `{name} --help`.") from None
    return values


@lru_cache(maxsize=64)
def _command(parameters: tuple[Parameter, ...], lenient: bool) -> Any:
    def collect(**values: Any) -> dict[str, Any]:
        return values

    signed = [_signed(each) for each in parameters]
    collect.__signature__ = inspect.Signature(signed)  # type: ignore[attr-defined]
    collect.__annotations__ = {each.name: each.annotation for each in signed}
    app = typer.Typer(add_completion=False)
    settings = {"allow_extra_args": lenient, "ignore_unknown_options": lenient}
    app.command(context_settings=settings, add_help_option=False)(collect)
    return typer.main.get_command(app)


def _signed(parameter: Parameter) -> inspect.Parameter:
    kind: Any = list[str] | None if parameter.option.repeat else str | None
    if parameter.is_argument:
        info = typer.Argument(metavar=parameter.option.metavar or None)
    elif parameter.is_switch:
        kind = bool | None
        info = typer.Option("/".join(parameter.flags))
    else:
        info = typer.Option(*parameter.flags)
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        annotation=Annotated[kind, info],
        default=REQUIRED if parameter.default is REQUIRED else None,
    )
