"""From a call's arguments and keywords to a request, with every value checked."""

from collections.abc import Iterable, Sequence

from gmtravel import systems
from gmtravel.api.catalog import command_named
from gmtravel.api.command import Common
from gmtravel.api.loader import Host, Loader
from gmtravel.api.request import Request
from gmtravel.common.errors import BadInput, Mistakes
from gmtravel.common.names import nearest, suggestion
from gmtravel.common.options import REQUIRED, Options, parameters_of, read_options
from gmtravel.common.records import field_name
from gmtravel.common.wording import listed
from gmtravel.travel.routes import Routing

# These say which campaign, ship, drive and chart are meant, and so what other options there are.
WHERE = ("campaign", "ship", "drive", "rule", "chart", "unit", "players")
_MAY_STAND = ("ask", "halt", "mod", "players")
_NO_STANDING = ("init", "check")


def first_look(name: str, given: Options, usual: Options, host: Host) -> Request:
    """A request with only the `WHERE` options. It is enough for help and for completion."""
    command = command_named(name)
    where = {key: command.common[key] for key in WHERE if key in command.common}
    if name == "init":
        host, usual = host._replace(searches=False), {}
    return Request(name, command, host, read_options(where, {**usual, **given}), {})


def make_request(
    name: str, arguments: Sequence[object], keywords: Options, usual: Options, host: Host
) -> Request:
    """`usual` are common options that hold unless others are given: a handle's, or the shell's."""
    keywords = {key: value for key, value in keywords.items() if value is not None}
    look = first_look(name, keywords, usual, host)
    command, parameters = look.command, look.parameters
    given = {**_by_position(look, arguments), **keywords}
    by_keyword = {each.keyword: each for each in parameters.values()}
    for keyword in given.keys() - by_keyword.keys():
        raise unknown_option(look, "--" + keyword.rstrip("_").replace("_", "-"))
    for each in command.own.values():
        if each.default is REQUIRED and each.keyword not in given:
            raise BadInput(f"`{name}` needs {each.usage}.")
    typed = {by_keyword[key].name: by_keyword[key].read(value) for key, value in given.items()}
    if typed.get("ask") and not host.ask:
        raise BadInput("There is nobody to ask. Give the table's dice as `roll`.")
    standing = {} if name in _NO_STANDING else standing_options(look)
    if host.standing is not None:
        then = (key for key in host.standing if key in by_keyword)
        standing = {by_keyword[key].name: by_keyword[key].read(host.standing[key]) for key in then}
    standing = {key: standing[key] for key in standing if key in parameters}
    standing |= {**read_options(command.common, usual), **look.typed} if name != "init" else {}
    return Request(name, command, look.host, typed, standing)


def _by_position(look: Request, arguments: Sequence[object]) -> dict[str, object]:
    given: dict[str, object] = {}
    rest = list(arguments)
    for each in look.command.own.values():
        if each.is_argument and rest:
            given[each.keyword], rest = (rest, []) if each.option.repeat else (rest[0], rest[1:])
    if rest:
        raise BadInput(f"`{look.name}` takes no more arguments, so it cannot take '{rest[0]}'.")
    return given


def standing_options(loader: Loader) -> dict[str, object]:
    """A table's standing options, from `campaign.yaml`."""
    if not loader.campaign or not loader.campaign.sheet.options:
        return {}
    common = [parameters_of(Common)[name] for name in _MAY_STAND]
    known = {each.flag: each for each in (*common, *parameters_of(Routing).values())}
    standing, mistakes = {}, Mistakes()
    for key, written in loader.campaign.sheet.options.items():
        flag = "--" + field_name(key).strip("_").replace("_", "-")
        where = loader.campaign.document.where("options", key)
        with mistakes.gathered():
            if flag not in known:
                hint = f"{suggestion(flag, known)} A drive's options go on its ship's sheet."
                raise BadInput(f"{where}: {flag} cannot be a standing option.{hint}")
            standing[known[flag].name] = known[flag].read(written, where)
    mistakes.raise_any()
    return standing


def unknown_option(look: Request, flag: str, also: Iterable[str] = ()) -> BadInput:
    """With what was probably meant. `also` are flags that the caller itself takes."""
    if look.command.voyage:
        drives = map(look.drive_named, systems.drive_names(look.book))
        if owners := [
            drive.name
            for drive in drives
            if any(flag in each.flags for each in parameters_of(drive.settings).values())
        ]:
            others = f"the {listed(owners, most=4)} drive{'s' if len(owners) > 1 else ''}"
            own = look.drive.name
            return BadInput(f"{flag} is an option of {others}, and this ship's drive is {own}.")
    parameters, start = look.parameters.values(), f"{flag[2:].lower()} "
    described = [each.flag for each in parameters if each.option.help.lower().startswith(start)]
    known = [*also, *(flag for each in parameters for flag in each.flags)]
    likely = listed(described, "or") or nearest(flag, known)
    hint = f"Did you mean {likely}?" if likely else f"See `{look.name} --help`."
    if not flag.startswith("--"):
        hint = "Put -- before text that starts with a dash."
    return BadInput(f"`{look.name}` has no option {flag}. {hint}")
