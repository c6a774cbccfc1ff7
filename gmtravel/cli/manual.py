"""The pages of the manual, which are installed with the program."""

import re
from pathlib import Path

from gmtravel.common.files import SHIPPED

_COMMENT_OR_IMAGE = re.compile(r"<!--.*?-->\n?|!\[[^]]*\]\([^)]*\)", re.DOTALL)


def pages() -> dict[str, Path]:
    """Map each topic to its file."""
    folders = (SHIPPED / "docs", SHIPPED / "docs" / "reference")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.md"))}


def title_of(page: Path) -> str:
    return page.read_text("utf-8").partition("\n")[0].lstrip("# ")


def show_page(page: Path) -> None:
    from rich.console import Console
    from rich.markdown import Markdown

    text = _COMMENT_OR_IMAGE.sub("", page.read_text("utf-8"))
    console = Console(highlight=False)
    with console.capture() as captured:  # rich would take a closed pipe for a failure
        console.print(Markdown(text, code_theme="ansi_dark", hyperlinks=False))
    print(captured.get(), end="", flush=True)
