"""The log as a file, in the format that its name asks for."""

import json
from collections.abc import Iterable

from gmtravel.common.data import plain
from gmtravel.render.exports import marked
from gmtravel.results import Log

SUFFIXES = (".md", ".html", ".csv", ".json")


def exported(log: Log, suffix: str, maps: Iterable[str]) -> bytes:
    """`maps` are SVG elements, which are drawn only if they are wanted."""
    title = f"Log of {log.ships[0] if len(log.ships) == 1 else log.campaign}"
    dates = f", {log.entries[0].began} to {log.entries[-1].date}" if log.entries else ""
    copy = " The referee's copy, with its secrets." * (log.gmtravel_copy == "referee")
    subtitle = f"{log.campaign}{dates}.{copy}"
    if suffix == ".md":
        from gmtravel.render.logs.markdown import as_markdown

        text = marked(as_markdown(log, title, subtitle), suffix, log.gmtravel_copy)
    elif suffix == ".csv":
        from gmtravel.render.logs.spreadsheet import as_csv

        text = as_csv(log)
    elif suffix == ".html":
        from gmtravel.render.logs.page import as_html

        text = marked(as_html(log, title, subtitle, list(maps)), suffix, log.gmtravel_copy)
    else:
        text = json.dumps(plain(log), indent=2, ensure_ascii=False) + "\n"
    return text.encode(errors="backslashreplace")
