"""The log as its readers are to see it. By now, anything secret from them is gone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gmtravel.common.report import Block, Grid, Line
from gmtravel.render.exports import JSON_KEY, Copy


class Page(NamedTuple):
    number: int
    ship: str
    began: str
    date: str  # when it ended
    kind: str
    hours: float
    title: str
    story: Sequence[Block]  # what follows the title
    rolls: Sequence[Mapping[str, Any]]
    secret: bool

    @property
    def sentences(self) -> list[str]:
        """The story with each row of a table as a line of its own."""
        lines = []
        for block in self.story:
            if isinstance(block, Grid):
                lines += [": ".join(filter(None, row.cells)) for row in block.rows]
            elif isinstance(block, Line) and block.text:
                lines.append(block.text.strip())
        return lines

    @property
    def facts(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in ("number", "ship", "date", "kind", "hours")}
        told = {"text": self.title, "details": self.sentences, "rolls": self.rolls}
        return {**facts, **told, **({"secret": True} if self.secret else {})}


class Logbook(NamedTuple):
    campaign: str
    for_players: bool
    pages: Sequence[Page]

    @property
    def copy(self) -> Copy:
        return "players" if self.for_players else "referee"

    @property
    def ships(self) -> list[str]:
        return list(dict.fromkeys(page.ship for page in self.pages))

    @property
    def title(self) -> str:
        return f"Log of {self.ships[0]}" if len(self.ships) == 1 else f"Log of {self.campaign}"

    @property
    def subtitle(self) -> str:
        dates = f", {self.pages[0].began} to {self.pages[-1].date}" if self.pages else ""
        copy = "" if self.for_players else " The referee's copy, with its secrets."
        return f"{self.campaign}{dates}.{copy}"

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "campaign": self.campaign,
            "entries": [page.facts for page in self.pages],
            JSON_KEY: self.copy,
        }
