"""A result as a file, in the format that its name asks for. It comes a piece at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence

from gmtravel.common.data import plain
from gmtravel.render.exports import ending
from gmtravel.render.logs.chat import as_chat
from gmtravel.render.logs.document import Document
from gmtravel.render.logs.markdown import as_markdown
from gmtravel.render.logs.spreadsheet import Cells, as_csv
from gmtravel.results import Accounts, Log, Recap, Result

_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def exported(
    result: Log | Recap | Accounts, suffix: str, document: Document, rows: Iterable[Cells]
) -> Iterator[str]:
    """JSON is made from the `result`, CSV from its `rows`, and the others from its `document`."""
    if suffix == ".json":
        yield from _as_json(result)
    elif suffix == ".csv":
        yield from as_csv(rows)
    elif suffix == ".txt":
        yield from as_chat(document, result.gmtravel_copy)
    elif suffix == ".md":
        yield from (f"{part}\n\n" for part in as_markdown(document))
        yield ending(suffix, result.gmtravel_copy)
    else:
        from gmtravel.render.logs.page import as_html

        yield from as_html(document)
        yield ending(suffix, result.gmtravel_copy)


def _as_json(result: Result) -> Iterator[str]:
    """With each item of a list on a line of its own."""
    for index, (key, value) in enumerate(result.items()):
        yield f'{"," if index else "{"}\n  "{key}": '
        if isinstance(value, str) or not isinstance(value, Sequence):
            yield _json(value)
            continue
        yield "["
        for place, item in enumerate(value):
            yield f"{',' * bool(place)}\n    {_json(plain(item))}"
        yield "\n  ]"
    yield "\n}\n"
