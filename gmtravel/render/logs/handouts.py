"""The log, the recap and the accounts as files. Each file comes a piece at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count

from gmtravel.common.blocks import Block, Grid, Line
from gmtravel.common.data import plain
from gmtravel.common.lazy import Lazy
from gmtravel.common.wording import inert, sentence
from gmtravel.render import exports
from gmtravel.render.event_text import sentences
from gmtravel.render.logs.document import Document, calls_table, dice, folded, heading_of, is_scene
from gmtravel.render.logs.markdown import as_chat, as_markdown
from gmtravel.render.money import statement
from gmtravel.render.screens import screen
from gmtravel.results import Accounts, Copy, Log, Passage, Recap, Result

Rows = Iterator[Iterable[object]]

_BYTE_ORDER_MARK = "\ufeff"  # without which Excel takes UTF-8 for the local code page
_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_LONG_LISTS = {".csv": ["entries"], ".json": ["passages", "entries"]}  # the others have passages


def log_file(
    log: Log, suffix: str, maps: Iterable[str], watch: Callable[[float], None]
) -> Iterator[str]:
    """`maps` are SVG elements, drawn only if they are wanted. `watch` is told the share done."""
    title = f"Log of {log._ships[0] if len(log._ships) == 1 else log.campaign}"
    dates = f", {log.passages[0].began} to {log.passages[-1].date}" if log.passages else ""
    blocks: list[Block] = [Line(text) for text in log.new_rules]
    if not log.passages:
        blocks.insert(0, Line("Nothing has been logged yet."))
    if log.calls:
        blocks += Line("Ports of call", "title"), calls_table(log).trimmed()
    lists = _LONG_LISTS.get(suffix, ["passages"])
    total, done = sum(len(log[name]) for name in lists), count()

    def watched(items: Iterable[object]) -> Iterator[object]:
        for item in items:
            watch(next(done) / total)
            yield item

    log = log.with_fields({name: Lazy(log[name], watched) for name in lists})
    document = Document(
        title,
        f"{sentence(log.campaign)}{dates}.{_warning(log)}",
        log.passages,
        blocks,
        maps,
        has_chapters=bool(log.chapters),
        has_several_ships=len(log._ships) > 1,
    )
    return _exported(log, suffix, document, _log_rows(log))


def recap_file(recap: Recap, suffix: str) -> Iterator[str]:
    """The file has what the screen has: each passage with its scenes, then how things stand."""
    calendar = recap._calendar.for_screens()
    _, *standing = screen(recap.with_fields({"happened": (), "_calendar": calendar}))
    document = Document(
        ": ".join(filter(None, (sentence(recap.campaign), recap._told or recap.chapter))),
        f"The story so far, up to {recap.date}.{_warning(recap)}",
        [_in_brief(page) for page in recap.happened],
        standing,
        heading=("Last time" if recap.ships else "What happened") * bool(recap.happened),
        has_several_ships=len(recap.ships) > 1 or len({p.ship for p in recap.happened}) > 1,
    )
    return _exported(recap, suffix, document, _recap_rows(document, recap.gmtravel_copy))


def accounts_file(accounts: Accounts, suffix: str) -> Iterator[str]:
    title, subtitle = f"Accounts of {accounts.ship}", f"Amounts are in {accounts.currency}."
    document = Document(title, subtitle, blocks=[statement(accounts)])
    return _exported(accounts, suffix, document, _account_rows(accounts))


def _warning(result: Log | Recap) -> str:
    return " The referee's copy, with its secrets." if result.gmtravel_copy == "referee" else ""


def _in_brief(page: Passage) -> Passage:
    scenes = [Line(each.text) for each in page.scenes if each.text != page.text]
    return page.with_fields({"_heading": page.text, "_story": scenes})


def _log_rows(log: Log) -> Rows:
    yield exports.csv_headings(log.gmtravel_copy, exports.LOG_HEADINGS)
    for entry in log.entries:
        rolls = ", ".join(
            f"{roll.label}={roll.value}{'' if roll.source == 'rolled' else ' (typed)'}"
            for roll in entry.rolls
        )
        cells = [entry.number, entry.date, entry.ship, entry.kind, round(entry.hours, 4)]
        cells += entry.text, "\n".join(entry.details), rolls
        if log.gmtravel_copy == "referee":
            cells.append("yes" if entry.secret else "")
        yield cells


def _recap_rows(recap: Document, copy: Copy) -> Rows:
    yield exports.csv_headings(copy, exports.RECAP_HEADINGS)
    section = recap.heading
    for page in recap.passages:
        cells = [section, page.date, page.ship, "\n".join([page.text, *sentences(page._story)])]
        yield [*cells, "yes"] if page._secret else cells
    for block in recap.blocks:
        if heading := heading_of(block):
            section = heading
        else:
            yield from ([section, "", "", text] for text in sentences([block]))


def _account_rows(accounts: Accounts) -> Rows:
    yield exports.csv_headings(accounts.gmtravel_copy, exports.ACCOUNT_HEADINGS)
    for each in accounts.entries:
        yield [each[name] for name in exports.ACCOUNT_HEADINGS]


# The formats.


def _exported(
    result: Log | Recap | Accounts, suffix: str, document: Document, rows: Rows
) -> Iterator[str]:
    """JSON is made from the `result`, CSV from its `rows`, and the others from its `document`."""
    if suffix == ".json":
        return _as_json(result)
    if suffix == ".csv":
        return _as_csv(rows)
    ending = exports.ending(suffix, result.gmtravel_copy)
    if suffix == ".txt":
        return as_chat(document, ending)
    if suffix == ".md":
        return chain((f"{part}\n\n" for part in as_markdown(document)), [ending])
    return chain(_as_html(document), [ending])


def _as_json(result: Result) -> Iterator[str]:
    """With each item of a list on a line of its own."""
    for index, (key, value) in enumerate(result.items()):
        yield f'{"," if index else "{"}\n  "{key}": '
        if isinstance(value, str) or not isinstance(value, Sequence):
            yield _json(value)
            continue
        yield "["
        for place, item in enumerate(value):
            yield f"{',' if place else ''}\n    {_json(plain(item))}"
        yield "\n  ]"
    yield "\n}\n"


def _as_csv(rows: Rows) -> Iterator[str]:
    yield _BYTE_ORDER_MARK
    for cells in rows:
        safe = (_cell(each) if isinstance(each, str) else each for each in cells)
        csv.writer(text := io.StringIO()).writerow(safe)
        yield text.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. A leading quote keeps it text."""
    return ("'" if text.lstrip().startswith(("=", "+", "-", "@")) else "") + inert(text)


def _as_html(document: Document) -> Iterator[str]:
    """Write one web page that needs nothing else: no script, font or picture from outside."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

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
