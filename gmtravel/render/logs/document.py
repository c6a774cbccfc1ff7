"""What a handout holds, whether it is written as Markdown, as a web page or for a chat."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gmtravel.common.blocks import Block
from gmtravel.results import Passage


class Document(NamedTuple):
    title: str
    subtitle: str
    passages: Iterable[Passage] = ()
    blocks: Sequence[Block] = ()  # after the passages; a line with the tone `title` is a heading
    maps: Iterable[str] = ()  # SVG elements, drawn only if the format shows them
    heading: str = ""  # above the passages
    has_chapters: bool = False
    has_several_ships: bool = False

    def when(self, page: Passage) -> str:
        """Give a passage's dates, with its ship if there are several, and say if it is secret."""
        dates = page.date if page.began == page.date else f"{page.began} to {page.date}"
        return dates + f", {page.ship}" * self.has_several_ships + " (secret)" * page._secret
