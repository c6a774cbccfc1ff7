"""The questions that a bare `init` asks at a terminal."""

from collections.abc import Callable
from pathlib import Path

from gmtravel import systems
from gmtravel.api.commands.init import DEFAULT_SHIP, refuse_used_folder
from gmtravel.api.session import Session
from gmtravel.campaign.roster import read_roster
from gmtravel.cli import prompts
from gmtravel.common.records import Name, Positive, read_as
from gmtravel.common.wording import typed
from gmtravel.common.yaml_files import Document
from gmtravel.render.terminal import complain

_NONE = "none"


def ask_for_campaign(session: Session) -> dict[str, object]:
    """Ask for the options of `init`, and print the command that gives the same campaign."""
    complain(["Start a campaign. Press Enter to accept the answer in [brackets]."], "title")
    folder = _ask("Folder for the campaign", "game", lambda text: refuse_used_folder(Path(text)))
    drives = ", ".join(systems.drive_names(session.book))
    complain([f"The ship's drive chooses the game (void is Star Frontiers): {drives}."], "plain")
    drive = session.drive_named(_ask("Drive", systems.DEFAULT_DRIVE, session.drive_named))
    ship = _ask("Ship's name", DEFAULT_SHIP, lambda text: read_as(Name, Document("", text), "name"))
    tank = _ask(
        "Size of the fuel tank, if you want to count fuel",
        _NONE,
        lambda text: read_as(Positive, Document("", text), "tank"),
    )
    chart = _ask(
        "Star chart file, or none for the Frontier",
        _NONE,
        lambda text: session.read_chart([Path(text)]),
    )
    stars = session.read_chart([Path(chart)] if chart else [])
    at = _ask("Starting place", stars.place(0).name if len(stars) else _NONE, stars.find)
    crew = _ask(
        "CSV file of characters, or none to add them later",
        _NONE,
        lambda text: read_roster(Path(text), drive.crew_spec, lambda warning: None),
    )
    answers = {"drive": drive.name, "ship": ship, "tank": tank, "chart": chart, "at": at, "crew": crew}
    options = {name: answer for name, answer in answers.items() if answer}
    words = [word for name, answer in options.items() for word in (f"--{name}", answer)]
    complain([f"The same as one command: gmtravel {typed('init', folder, *words)}"], "plain")
    return {"folder": folder, **options}


def _ask(question: str, default: str, check: Callable[[str], object]) -> str:
    """Ask until `check` accepts the answer. An optional answer that is left out gives ""."""

    def read(answer: str) -> str:
        if answer.lower() == default == _NONE:
            return ""
        check(answer)
        return answer

    return prompts.ask((), f"{question} [{default}]:", read, default=default) or ""
