"""Checking a call's arguments and keywords, and giving their values to its session."""

from collections.abc import Iterable, Sequence

from gmtravel import systems
from gmtravel.api.catalog import command_named
from gmtravel.api.loader import Host, Loader
from gmtravel.api.options import WHERE, Common, OptionValues, VoyageOptions
from gmtravel.api.session import Session
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import nearest, suggestion
from gmtravel.common.options import REQUIRED, Options, parameters_of, read_options
from gmtravel.common.records import field_name
from gmtravel.common.wording import listed
from gmtravel.travel.routes import Routing

_MAY_STAND = ("ask", "encounters", "halt", "mod", "players")
_NO_STANDING = ("init", "check")


def open_session(name: str, typed: Options, shell: Options, host: Host) -> Session:
    """Open a command's session, reading only the options that say which ship is meant.

    That is enough for help and completion. `shell` has the options that hold for every command.
    """
    command = command_named(name)
    if name == "init":
        host, shell = host._replace(searches=False), {}
    where = {key: command.common[key] for key in WHERE if key in command.common}
    given = {key: value for key, value in typed.items() if value is not None}
    options = OptionValues(read_options(where, given), shell=read_options(command.common, shell))
    return Session(command, options, host)


def read_call(session: Session, arguments: Sequence[object], keywords: Options) -> Session:
    """Check every value of a call, and give them to the session with the campaign's options."""
    keywords = {key: value for key, value in keywords.items() if value is not None}
    given = {**_by_position(session, arguments), **keywords}
    by_keyword = {each.keyword: each for each in session.parameters.values()}
    for keyword in given.keys() - by_keyword.keys():
        raise unknown_option(session, "--" + keyword.rstrip("_").replace("_", "-"))
    for each in session.command.own.values():
        if each.default is REQUIRED and each.keyword not in given:
            raise BadInput(f"`{session.name}` needs {each.usage}.")

    def checked(values: Options) -> Options:
        known = (key for key in values if key in by_keyword)
        return {by_keyword[key].name: by_keyword[key].read(values[key]) for key in known}

    typed = checked(given)
    if typed.get("ask") and not session.host.ask:
        raise BadInput(
            "There is nobody to ask, because this is not a terminal. Give the dice as `roll`."
        )
    if session.host.standing is not None:
        campaign = checked(session.host.standing)
    else:
        written = {} if session.name in _NO_STANDING else standing_options(session)
        campaign = {name: written[name] for name in written if name in session.built_in}
    session.accept(OptionValues(typed, {}, session.options.from_sources("shell"), campaign))
    return session


def _by_position(session: Session, arguments: Sequence[object]) -> dict[str, object]:
    """Give each argument of a Python call the name of its parameter."""
    given: dict[str, object] = {}
    rest = list(arguments)
    for each in session.command.own.values():
        if each.is_argument and rest:
            given[each.keyword], rest = (rest, []) if each.option.repeat else (rest[0], rest[1:])
    if rest:
        raise BadInput(f"`{session.name}` takes no more arguments, so it cannot take '{rest[0]}'.")
    return given


def standing_options(loader: Loader) -> dict[str, object]:
    """Read the options in `campaign.yaml`, which apply to every command."""
    if not loader.campaign or not loader.campaign.sheet.options:
        return {}
    shared = {**parameters_of(Common), **parameters_of(VoyageOptions)}
    common = [shared[name] for name in _MAY_STAND]
    known = {each.flag: each for each in (*common, *parameters_of(Routing).values())}
    standing, mistakes = {}, Mistakes()
    for key, written in loader.campaign.sheet.options.items():
        flag = "--" + field_name(key).strip("_").replace("_", "-")
        where = loader.campaign.document.where("options", key)
        with mistakes.gathered():
            if flag not in known:
                hint = f"{suggestion(flag, known)} A drive's options go on its ship's sheet."
                raise BadInput(f"{where}: {flag} cannot be set for the whole campaign.{hint}")
            standing[known[flag].name] = known[flag].read(written, where)
    mistakes.raise_any()
    return standing


def unknown_option(session: Session, flag: str, also: Iterable[str] = ()) -> BadInput:
    """Make the error for an unknown flag, with a suggestion. `also` are the caller's own flags."""
    if session.command.voyage:
        owners = []
        for drive in map(session.drive_named, systems.drive_names(session.book)):
            if any(flag in each.flags for each in parameters_of(drive.settings).values()):
                owners.append(drive.name)
        if owners:
            others = f"the {listed(owners, most=4)} drive{'s' if len(owners) > 1 else ''}"
            own = session.drive.name
            return BadInput(f"{flag} is an option of {others}, and this ship's drive is {own}.")
    parameters, start = session.parameters.values(), f"{flag[2:].lower()} "
    described = [each.flag for each in parameters if each.option.help.lower().startswith(start)]
    known = [*also, *(flag for each in parameters for flag in each.flags)]
    if flag in ("--date", "--when", "--day", "--by"):
        described = [p.flag for p in parameters if p.option.metavar in ("DATE", "WHEN")][:3]
    likely = listed(described, "or") or nearest(flag, known)
    hint = f"Did you mean {likely}?" if likely else f"See `help {session.name} --all`."
    if not flag.startswith("--"):
        hint = "Put -- before text that starts with a dash."
    return BadInput(f"`{session.name}` has no option {flag}. {hint}")
