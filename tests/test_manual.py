"""The manual's examples run, and its reference is the program's own."""

import re
import runpy
from pathlib import Path

import pytest

REFRESH = runpy.run_path(str(Path(__file__).parent.parent / "docs" / "refresh.py"))


def words(text):
    """Less the layout, which a new version of rich may change."""
    return sorted(text.replace("─", "").split())


@pytest.mark.parametrize("page", REFRESH["PAGES"], ids=lambda page: page.name)
def test_a_page_is_up_to_date(page):
    assert words(REFRESH["refreshed"](page)) == words(page.read_text("utf-8")), (
        "Run docs/refresh.py"
    )


@pytest.mark.parametrize("page", REFRESH["PAGES"], ids=lambda page: page.name)
def test_its_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
