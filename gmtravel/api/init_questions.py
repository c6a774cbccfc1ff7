"""The questions that a bare `init` asks at a terminal."""

from collections.abc import Callable
from pathlib import Path

from gmtravel import systems
from gmtravel.api.commands.init import DEFAULT_SHIP, refuse_used_folder
from gmtravel.api.session import Session
from gmtravel.campaign.roster import read_roster
from gmtravel.common.records import Name, Positive, read_as
from gmtravel.common.wording import typed
from gmtravel.common.yaml_files import Document

_NONE = "none"
# Takes a question, its default and a check that refuses a bad answer. "none" comes back as "".
Ask = Callable[[str, str, Callable[[str], object]], str]


def ask_for_campaign(session: Session, ask: Ask, say: Callable[[str], None]) -> dict[str, object]:
    """Ask for the options of `init`, and print the command that gives the same campaign."""
    say("Start a campaign. Press Enter to accept the answer in [brackets].")
    folder = ask("Folder for the campaign", "game", lambda text: refuse_used_folder(Path(text)))
    drives = ", ".join(systems.drive_names(session.book))
    say(f"The ship's drive chooses the game (void is Star Frontiers): {drives}.")
    drive = session.drive_named(ask("Drive", systems.DEFAULT_DRIVE, session.drive_named))
    ship = ask("Ship's name", DEFAULT_SHIP, lambda text: read_as(Name, Document("", text), "name"))
    tank = ask(
        "Size of the fuel tank, if you want to count fuel",
        _NONE,
        lambda text: read_as(Positive, Document("", text), "tank"),
    )
    chart = ask(
        "Star chart file, or none for the Frontier",
        _NONE,
        lambda text: session.read_chart([Path(text)]),
    )
    stars = session.read_chart([Path(chart)] if chart else [])
    at = ask("Starting place", stars.place(0).name if len(stars) else _NONE, stars.find)
    crew = ask(
        "Spreadsheet or file of characters, or none to add them later",
        _NONE,
        lambda text: read_roster(Path(text), drive.crew_spec, lambda warning: None),
    )
    answers = {
        "drive": drive.name,
        "ship": ship,
        "tank": tank,
        "chart": chart,
        "at": at,
        "crew": crew,
    }
    options = {name: answer for name, answer in answers.items() if answer}
    words = [word for name, answer in options.items() for word in (f"--{name}", answer)]
    say(f"The same as one command: gmtravel {typed('init', folder, *words)}")
    return {"folder": folder, **options}
