"""A written drive's options, as the same kind of settings that a drive in Python has."""

import keyword
import re
from typing import Annotated, Any, Literal

from pydantic import Field

from gmtravel.campaign.ship import Settings
from gmtravel.common.errors import BadInput, located
from gmtravel.common.names import match
from gmtravel.common.options import Dated, Option, length_in
from gmtravel.common.quantities import Unit, parse_number
from gmtravel.common.records import AnyCase, field_name, read_as
from gmtravel.common.wording import listed
from gmtravel.common.yaml_files import Document
from gmtravel.dice.formula import formula
from gmtravel.dice.tables import check_results
from gmtravel.systems.custom.sheet import OptionSheet

# The names that no drive's option can have. This list must never grow, or a referee's drive would
# stop working. Where one of our later options has the name of a drive's, the drive's wins.
TAKEN = frozenset(
    """
    distance travel on_lane place date fuel lost party help places quarry campaign ship drive chart
    unit rule roll ask seed mod dry_run override players json legs stop_after stop_at_void choose
    abandon alternatives samples radius out by via avoid avoid_zone avoid_tag layover tank refuel
    deep_space lanes_only
    """.split()  # noqa: SIM905
)
# The setting that a drive gains with `normal-space`.
IN_SYSTEM = (
    Annotated[
        Literal["quicker", "thrust", "jump"],
        AnyCase,
        Option("How to fly a distance in au or km: thrust, jump or quicker.", "WAY", once=True),
    ],
    "quicker",
)
_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def usable_name(written: str) -> str:
    name = field_name(written)
    spelt = re.fullmatch(r"[a-z][a-z0-9_]{0,40}", name) and not keyword.iskeyword(name)
    if not spelt or name in ("d", "x") or formula(name).names != {name}:
        raise BadInput(
            f"'{written}' cannot be used as a name. "
            "Use letters, digits and hyphens, as in coil-wear, and nothing that looks like dice."
        )
    return name


def option_name(written: str) -> str:
    name = usable_name(written)
    if name in TAKEN or name.startswith(("model_", "no_")) or hasattr(Settings, name):
        raise taken(written)
    return name


def taken(written: str) -> BadInput:
    return BadInput(
        f"the name '{written}' is already in use. Choose another, such as my-{written}."
    )


def option_field(sheet: OptionSheet, unit: Unit | None, rounds: bool) -> tuple[Any, Any, float]:
    """Return an option's annotation and default as a setting, and its default in formulas.

    `unit` is given for a distance, which is a whole number only if the drive `rounds` its legs.
    """
    if sheet.choices:
        words = tuple(sheet.choices)
        default = match(sheet.default or words[0], words, "choice")
        help = f"{sheet.help} One of {listed(words, 'or')}.".strip()
        kind = Annotated[Literal[words], AnyCase, Option(help, "WORD", once=sheet.once)]  # type: ignore[valid-type]
        return kind, default, sheet.choices[default]
    sheet = sheet.with_values({"default": sheet.default or "0"})
    if (switch := _SWITCH.get(sheet.default.lower())) is not None:
        return Annotated[bool, Option(sheet.help, once=sheet.once)], switch, switch
    least, most = sheet.bounds
    # A default that is written without a point makes an option of whole numbers.
    whole = bool(re.fullmatch(r"[-+]?\d+", sheet.default)) and not (least % 1 or most % 1)
    whole = whole and (rounds or not unit)
    number: Any = Annotated[float, Field(ge=least, le=most, allow_inf_nan=False)]
    if whole:
        number = Annotated[int, Field(ge=int(least), le=int(most))]
    if unit:
        number = Annotated[number, length_in(unit, whole=whole)]
    usual = parse_number(sheet.default)
    if not least <= usual <= most:
        raise BadInput(
            f"the default, {sheet.default}, must be between the option's `least` and `most`."
        )
    usual = int(usual) if whole else usual
    option = Option(sheet.help, "N", once=sheet.once)
    if sheet.crew:
        return Annotated[number | None, option], None, usual
    return Annotated[number, option], usual, usual


def date_field(about: str) -> tuple[Any, None]:
    option = Option(f"{about}: the date when it was last done.", "DATE")
    return Annotated[str | None, Dated(), option], None


def way_changes(settings: type[Settings], document: Document) -> dict[str, Any]:
    kinds, changes = settings.field_types(), {}
    for key in document.data:
        with located(document.where(key)):
            check_results([field_name(key)], kinds, "option")
        changes[field_name(key)] = read_as(kinds[field_name(key)], document.part(key), key)
    return changes
