"""The manual's examples run, and its reference is the program's own."""

import re
import runpy
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

REFRESH = runpy.run_path(str(Path(__file__).parent.parent / "docs" / "refresh.py"))
ROOT = REFRESH["ROOT"]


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
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_guide_is_short():
    guide = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in guide) <= 14_000


def test_no_two_pages_share_a_name():
    """`help TOPIC` finds a page by its file name."""
    names = [page.name for page in REFRESH["PAGES"]]
    assert len(names) == len(set(names))


def test_the_cheat_sheet_is_one_page_and_every_command_on_it_works(gm, monkeypatch, capsys):
    lines = (ROOT / "docs" / "cheatsheet.md").read_text("utf-8").splitlines()
    assert len(lines) <= 80 and max(map(len, lines)) <= 78
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("    ")]
    assert len(commands) > 20
    for program, *arguments in commands:
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            assert REFRESH["run"](arguments) == 0, (arguments, capsys.readouterr().err)


def test_the_picture_is_up_to_date_in_colour_and_needs_no_network():
    def shown(svg):
        texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
        return words(" ".join(each.text for each in texts))

    saved, fresh = REFRESH["PICTURE"].read_text("utf-8"), REFRESH["picture"]()
    assert shown(fresh) == shown(saved), "Run docs/refresh.py"
    assert len(set(re.findall(r"fill: (#\w+)", fresh))) > 3
    assert re.findall(r"https?://[^\"]*", fresh) == ["http://www.w3.org/2000/svg"]
