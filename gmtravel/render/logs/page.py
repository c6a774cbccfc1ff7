"""A handout as one web page that needs nothing else: no script, font or picture from outside."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from gmtravel.common.blocks import Grid
from gmtravel.common.wording import inert
from gmtravel.render.logs.document import Document
from gmtravel.render.logs.folding import dice, folded, is_scene


def as_html(document: Document) -> Iterator[str]:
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
    template = environment.get_template("page.html")
    return template.generate(document=document, runs=folded(document.passages))
