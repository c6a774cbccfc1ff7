"""From the words typed to a request: which command, and every option that applies to it."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmtravel import systems
from gmtravel.cli.catalog import CATALOG, all_commands, commands_in
from gmtravel.cli.command import Command, Common, Request
from gmtravel.cli.desk import Desk
from gmtravel.cli.parsing import HELP_FLAGS, parse, typed_flags
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import nearest, suggestion
from gmtravel.common.options import Parameter, Raw, parameters_of, read_options
from gmtravel.common.records import field_name
from gmtravel.common.report import NO_FACTS
from gmtravel.common.wording import listed, sentence
from gmtravel.travel.drive import Drive
from gmtravel.travel.routes import Routing

Options = Mapping[str, Raw]
Panels = Mapping[str, Mapping[str, Parameter]]  # a title for the help, and its options

_SETTING = ("campaign", "ship", "drive", "rule", "chart", "unit", "players")
_MAY_STAND = ("ask", "mod", "players")


class Named(NamedTuple):
    name: str
    command: Command | None  # None: the program itself, or a group, with no command after it
    words: list[str]
    implied: bool = False  # a group with no command after it means `list`


def name_command(words: Sequence[str]) -> Named:
    words = _command_first(words)
    if not words or words[0].startswith("-"):
        return Named("", None, words)
    name, *rest = words
    if name in ("help", "?"):
        return name_command([*rest, "--help"])
    if name not in CATALOG:
        within = [f"`{whole}`" for whole, _ in all_commands() if whole.endswith(f" {name}")]
        hint = f" Did you mean {listed(within, 'or')}?" if within else suggestion(name, CATALOG)
        raise BadInput(f"There is no command '{name}'.{hint or ' Try --help.'}")
    commands = commands_in(CATALOG[name].module)
    if not CATALOG[name].summary:
        return Named(name, commands[name], rest)
    rest = _command_first(rest)
    if not rest or rest[0].startswith("-"):
        default = None if {*rest} & {*HELP_FLAGS} else commands.get("list")
        return Named(f"{name} list" if default else name, default, rest, implied=True)
    if rest[0] not in commands:
        raise BadInput(f"There is no command '{name} {rest[0]}'.{suggestion(rest[0], commands)}")
    return Named(f"{name} {rest[0]}", commands[rest[0]], rest[1:])


def _command_first(words: Sequence[str]) -> list[str]:
    """Common options belong after the command, but `gmtravel -C game status` is understood."""
    valued = {f: not p.is_switch for p in parameters_of(Common).values() for f in p.flags}
    index = 0
    while index < len(words) and words[index].partition("=")[0] in valued:
        index += 1 + valued.get(words[index], False)
    return [*words[index : index + 1], *words[:index], *words[index + 1 :]]


def first_look(named: Named, usual: Options, fixed: Options = NO_FACTS) -> Desk:
    """A desk with only the options that say which campaign, ship, drive and chart are meant."""
    assert named.command
    where = {name: each for name, each in named.command.common.items() if name in _SETTING}
    raw = {**usual, **parse(named.name, named.words, [*where.values()], lenient=True), **fixed}
    raw = {**_from_environment(), **raw}
    raw = {name: value for name, value in raw.items() if name != "drive" or "ship" not in fixed}
    return Desk(Request(named.name, named.command, Common(**read_options(where, raw))))


def panels_of(command: Command, desk: Desk) -> Panels:
    panels = {"": command.own}
    if command.voyage or command.settings:
        panels[sentence(desk.drive.title)] = drive_options(desk.drive, command)
    if command.voyage:
        panels["Route"] = parameters_of(Routing)
    return {**panels, "Common options": command.common}


def drive_options(drive: Drive[Any], command: Command) -> dict[str, Parameter]:
    options = parameters_of(drive.settings).items()
    return {name: each for name, each in options if command.voyage or name in command.settings}


def make_request(named: Named, usual: Options, fixed: Options = NO_FACTS) -> Request:
    """What is typed lies over the shell's `usual` options, and under a reroll's `fixed` ones."""
    command = named.command
    assert command
    desk = first_look(named, usual, fixed)
    panels = panels_of(command, desk)
    parameters = {name: each for panel in panels.values() for name, each in panel.items()}
    _refuse_unknown(named, parameters, desk)
    typed = {**parse(named.name, named.words, [*parameters.values()]), **fixed}
    flags = typed_flags(named.words, parameters.values())
    warnings = [
        f"{each.flag} is given more than once, and only the last counts."
        for each in parameters.values()
        if not each.option.repeat and sum(map(flags.count, each.flags)) > 1
    ]
    standing = {} if named.name in ("init", "check") else standing_options(desk)
    standing = {
        name: raw
        for name, raw in {**standing, **_from_environment(), **usual}.items()
        if name in parameters
    }
    common = Common(**read_options(command.common, {**standing, **typed}))
    own = read_options(command.own, typed)
    return Request(
        named.name, command, common, own, typed, standing, named.words, parameters, warnings
    )


def _from_environment() -> Options:
    wanted = os.environ.get("GMTRAVEL_PLAYERS", "").lower() not in ("", "0", "no", "false")
    return {"players": True} if wanted else {}


def standing_options(desk: Desk) -> dict[str, Raw]:
    """A table's standing options, from `campaign.yaml`."""
    if not desk.campaign or not desk.campaign.sheet.options:
        return {}
    common = {name: parameters_of(Common)[name] for name in _MAY_STAND}
    known = {each.flag: each for each in (*common.values(), *parameters_of(Routing).values())}
    standing: dict[str, Raw] = {}
    mistakes = Mistakes()
    for key, raw in desk.campaign.sheet.options.items():
        flag = "--" + field_name(key).strip("_").replace("_", "-")
        where = desk.campaign.document.where("options", key)
        with mistakes.gathered():
            if flag not in known:
                hint = f"{suggestion(flag, known)} A drive's options go on its ship's sheet."
                raise BadInput(f"{where}: {flag} cannot be a standing option.{hint}")
            parameter = known[flag]
            raw = [raw] if parameter.option.repeat and isinstance(raw, str) else raw
            value = parameter.read(raw, where)
            standing[parameter.name] = value if parameter.is_switch else raw
    mistakes.raise_any()
    return standing


def _refuse_unknown(named: Named, parameters: Mapping[str, Parameter], desk: Desk) -> None:
    known = [flag for each in parameters.values() for flag in each.flags]
    for flag in typed_flags(named.words, parameters.values()):
        if flag not in known:
            raise BadInput(_unknown(named, flag, parameters, desk))


def _unknown(named: Named, flag: str, parameters: Mapping[str, Parameter], desk: Desk) -> str:
    if named.command and named.command.voyage:
        drives = (systems.drive_named(name, desk.book) for name in systems.drive_names(desk.book))
        owners = [
            drive.name
            for drive in drives
            if any(flag in each.flags for each in parameters_of(drive.settings).values())
        ]
        if owners:
            others = f"the {listed(owners, most=4)} drive{'s' if len(owners) > 1 else ''}"
            return f"{flag} is an option of {others}, and this ship's drive is {desk.drive.name}."
    if not flag.startswith("--"):
        return f"`{named.name}` has no option {flag}. Put -- before text that starts with a dash."
    word = flag[2:].lower()
    described = [
        each.flag for each in parameters.values() if each.option.help.lower().startswith(f"{word} ")
    ]
    known = (flag for each in parameters.values() for flag in each.flags)
    likely = listed(described, "or") or nearest(flag, known)
    hint = f"Did you mean {likely}?" if likely else f"See `{named.name} --help`."
    return f"`{named.name}` has no option {flag}. {hint}"
