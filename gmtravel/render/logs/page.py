"""The log as one web page that needs nothing else: no script, font or picture from outside."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmtravel.common.blocks import Block, Grid
from gmtravel.common.wording import inert
from gmtravel.render.logs.folding import calls_table, dice, folded, is_scene
from gmtravel.results import Log


def as_html(log: Log, title: str, subtitle: str, maps: list[str]) -> Iterator[str]:
    """Write the log as a page. `maps` are SVG elements, which are safe already."""
    calls = calls_table(log).trimmed()
    return _page(title, subtitle, log=log, maps=maps, runs=folded(log.passages), calls=calls)


def blocks_as_html(blocks: Sequence[Block], title: str, subtitle: str) -> Iterator[str]:
    return _page(title, subtitle, log=None, blocks=blocks)


def _page(title: str, subtitle: str, **content: object) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("gmtravel.render.logs", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["inert"] = inert
    environment.tests["grid"] = lambda block: isinstance(block, Grid)
    environment.tests["scene"] = is_scene
    environment.filters["dice"] = dice
    return environment.get_template("page.html").generate(title=title, subtitle=subtitle, **content)
