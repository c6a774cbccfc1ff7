"""What the files of the log, the recap and the accounts each hold."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from gmtravel.common.blocks import Block, Line
from gmtravel.common.lazy import Lazy
from gmtravel.render.logs import spreadsheet
from gmtravel.render.logs.document import Document
from gmtravel.render.logs.folding import calls_table
from gmtravel.render.logs.formats import exported
from gmtravel.render.money import statement
from gmtravel.render.screens import screen
from gmtravel.results import Accounts, Log, Passage, Recap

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
        f"{log.campaign}{dates}.{_warning(log)}",
        log.passages,
        blocks,
        maps,
        has_chapters=bool(log.chapters),
        has_several_ships=len(log._ships) > 1,
    )
    return exported(log, suffix, document, spreadsheet.log_rows(log))


def recap_file(recap: Recap, suffix: str) -> Iterator[str]:
    """The file has what the screen has: each passage with its scenes, then how things stand."""
    _, *standing = screen(recap.with_fields({"happened": ()}))
    document = Document(
        ": ".join(filter(None, (recap.campaign, recap._told or recap.chapter))),
        f"The story so far, up to {recap.date}.{_warning(recap)}",
        [_in_brief(page) for page in recap.happened],
        standing,
        heading=("Last time" if recap.ships else "What happened") * bool(recap.happened),
        has_several_ships=len(recap.ships) > 1 or len({p.ship for p in recap.happened}) > 1,
    )
    return exported(recap, suffix, document, spreadsheet.recap_rows(document, recap.gmtravel_copy))


def accounts_file(accounts: Accounts, suffix: str) -> Iterator[str]:
    title, subtitle = f"Accounts of {accounts.ship}", f"Amounts are in {accounts.currency}."
    document = Document(title, subtitle, blocks=[statement(accounts)])
    return exported(accounts, suffix, document, spreadsheet.account_rows(accounts))


def _warning(result: Log | Recap) -> str:
    return " The referee's copy, with its secrets." * (result.gmtravel_copy == "referee")


def _in_brief(page: Passage) -> Passage:
    scenes = [Line(each.text) for each in page.scenes if each.text != page.text]
    return page.with_fields({"_story": scenes})
