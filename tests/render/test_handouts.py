"""The log as files, and how things look on a terminal."""

import csv
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from gmtravel.api.catalog import all_commands

SICK = {"save": 99, "symptom": 22}
NASTY = "<b>bold</b> *star* [amber] `tick` | & \\ http://x.example"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def voyaged(game):
    game("jump 'White Light' --roll save:Pell=99 --roll symptom:Pell=22")
    game(["note", NASTY])
    game("note --secret 'The cook is a spy.'")
    game("advance 5d")
    game("note =1+1")
    return game


def saved(gm, name, options="", command="log"):
    gm(f"{command} --out {name} {options}")
    return Path(name).read_text("utf-8-sig")


def test_markdown(voyaged):
    page = Page(MarkdownIt("commonmark").enable("table").render(saved(voyaged, "log.md")))
    assert NASTY in page.text and "severe nausea" in page.text
    assert {tag for tag, _ in page.tags} == {
        "h1",
        *("h2", "blockquote", "details", "summary", "ul", "li"),
        "p",
        "strong",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }


def test_html_is_one_page_with_the_voyage_on_a_map(voyaged):
    page = Page(saved(voyaged, "log.html"))
    tags = {tag for tag, _ in page.tags}
    assert NASTY in page.text and "svg" in tags and "Timeon" in page.text
    assert not tags & {"b", "script", "link", "img"}
    assert not any({"src", "href"} & {*attributes} for _, attributes in page.tags)


def test_csv_and_json(voyaged):
    rows = list(csv.DictReader(saved(voyaged, "log.csv").splitlines(keepends=True)))
    assert [row["text"] for row in rows][1::3] == [NASTY, "'=1+1"]
    assert json.loads(saved(voyaged, "log.json")) == voyaged("log")


@pytest.mark.parametrize("command", ["log", "recap"])
@pytest.mark.parametrize("kind", ["md", "html", "txt", "csv", "json"])
def test_for_the_referee_or_the_players(voyaged, command, kind):
    assert "spy" in saved(voyaged, f"out.{kind}", command=command)
    theirs = saved(voyaged, f"out.{kind}", "--players", command)
    assert "White Light" in theirs and "spy" not in theirs
    assert not re.search(r'our ruling|the article|gmtravel [a-z]|>Dice<|"dice"|risk=', theirs)


@pytest.mark.parametrize("command", ["log", "recap"])
@pytest.mark.parametrize("kind", ["md", "html", "txt", "csv", "json"])
def test_the_players_copy_of_a_misjump_has_no_dice_or_hints(game, command, kind):
    game("jump Cassidine --adf 3 --roll risk=100 --override --seed 2")
    assert "100 against" in saved(game, "mine.csv")
    theirs = saved(game, f"out.{kind}", "--players", command)
    assert "Misjump" in theirs
    assert not re.search(r"\d against|spinners|`|frontier locate|Only you|It is FY", theirs)


def test_a_recap_gives_the_score_of_someone_wounded(game):
    game("set Pell STA 20")
    assert "Pell: STA is down to 20." in game.says("recap")


def test_the_log_explains_a_range_of_numbers(game):
    game("jump Cassidine --stop-after 2d")
    game("continue --no-halt --freeze all")
    assert "1-2 gives the first and last entries of that row." in game.says("log")


def test_a_recap_has_real_headings(voyaged):
    assert "\n## Where everyone is\n" in saved(voyaged, "r.md", command="recap")
    assert "<h2>Last time</h2>" in saved(voyaged, "r.html", command="recap")
    written = json.loads(saved(voyaged, "r.json", command="recap"))
    assert written == voyaged("recap")


@pytest.mark.parametrize("kind", ["md", "html", "txt", "csv", "json"])
def test_a_saved_recap_is_whole(game, kind):
    game("note --chapter One")
    for number in range(30):
        game(["note", f"Deed {number}."])
    game("note --chapter Two")
    game.screen(f"recap --out r.{kind}")
    text = Path(f"r.{kind}").read_text("utf-8")
    assert all(f"Deed {number}." in text for number in range(30)) and "--full" not in text
    assert kind in ("csv", "json") or ": One" in text


def test_a_saved_recap_names_everyone_who_is_ill(game):
    names = [each["name"] for each in game("crew list")["crew"]]
    game(["vts", *(f"--roll={roll}:{n}={v}" for n in names for roll, v in SICK.items())])
    game.screen("recap --out r.txt")
    ill = Path("r.txt").read_text("utf-8").partition("Who is ill")[2]
    assert len(names) > 4 and all(name in ill for name in names)


def test_a_saved_recap_has_people_who_were_left_ashore(game):
    game("crew move Pell --ashore")
    text = saved(game, "r.txt", command="recap")
    assert "Ashore: Pell" in text and "--full" not in text


def test_the_recap_of_an_earlier_chapter_has_only_what_happened(game):
    assert "none yet" in game.rejects("recap --chapter 1")
    for line in ("--chapter One", "First.", "--secret Spy.", "--chapter Two", "'Later.' --due 9d"):
        game(f"note {line}")
        game("advance 1d")
    game("note Forgotten. --on 61.002")
    text = saved(game, "r.txt", "--chapter One --players", "recap")
    assert all(each in text for each in (": One", "First.", "Forgotten.", "up to FY 61.004"))
    assert not re.search("Spy|Later|Two|Where everyone", text)
    assert "The chapter ended on FY 61.004" in game.says("recap --chapter 1")
    assert game("recap --chapter 2") == game("recap")
    assert "2 chapters" in game.rejects("recap --chapter 3")


def pieces_of(text):
    return re.split(r"(?<=----------\n\n)", text)


def test_a_short_recap_is_one_message(voyaged):
    assert "1 piece" in voyaged.says("recap --players --out r.txt")
    assert len(pieces_of(text := Path("r.txt").read_text("utf-8"))) == 1 and len(text) <= 2000


def test_a_chat_gets_whole_passages_in_pieces_that_fit(game):
    notes = [f"Note {n} {'word ' * 37 * n}ends." for n in range(1, 10)]
    for note in (*notes, "\N{ROCKET}" * 2500, "@" * 2500):
        game(["note", note])
    said = game.says("log --out log.txt")
    pieces = pieces_of(text := Path("log.txt").read_text("utf-8"))
    assert f"in {len(pieces)} pieces" in said
    assert max(len(each.encode("utf-16-le")) // 2 for each in pieces) <= 2000
    assert all(any(note in each for each in pieces) for note in notes)
    assert text.count("\N{ROCKET}") == text.count("@") == 2500


def test_a_users_text_does_nothing_in_a_chat(game):
    note = "# @everyone @here <@123> <#4> ||x|| **b** [a](https://x.example) discord.gg/x :smile:"
    game(["note", f"{note}\n>>> quoted"])
    text = saved(game, "log.txt")
    for live in (
        "> #",
        "@e",
        "@h",
        "<@",
        "<#",
        "||",
        "**b",
        " [a]",
        "://",
        ".gg/",
        ":smile:",
        ">>",
    ):
        assert live not in text
    assert f"{note} >>> quoted" in text.replace("\u200b", "").replace("\\", "")


@pytest.mark.parametrize("command", ["log", "recap"])
def test_a_chat_gets_no_tables_or_html(voyaged, command):
    text = saved(voyaged, "out.txt", command=command)
    assert "White Light" in text and not re.search(r"(?<!\\)\||<[a-z/]|&\w+;", text)


def test_accounts_for_a_chat_have_no_table(game):
    game("set funds 900")
    game("pay 50 Bribe")
    assert ": Bribe, paid 50, balance 850" in saved(game, "a.txt", command="accounts")


def test_by_date_and_count(voyaged):
    def numbers(options):
        return [entry["number"] for entry in voyaged(f"log {options}")["entries"]]

    assert numbers("--until 61.019") == [1, 2, 3]
    assert numbers("--since 61.020") == numbers("--last 2") == [4, 5]
    assert numbers("--since 61.020 --players") == [3, 4]
    assert ".md, .html" in voyaged.rejects("log --out log.doc")


def test_a_terminal_shows_control_codes_and_does_not_obey_them(game):
    game(["note", "Efate [amber] \x1b[2J :smile:"])
    assert "Efate [amber] \\x1b[2J :smile:" in game.screen("log")


@pytest.mark.parametrize(
    "line",
    [
        "plot Prenglar 'White Light'",
        "plot 13ly --adf 3 --brake 3",
        "odds 2pc --drive jump",
        "status",
        "vts --passengers 10000 --seed 1",
        "hitchhiker design 250pc",
        "plot 1pc --drive stutterwarp",
    ],
)
def test_the_answer_fits_one_screen(game, line):
    lines = game.screen(line).splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80


@pytest.mark.parametrize("name", dict(all_commands()))
def test_every_command_has_help_with_an_example(gm, name):
    assert f"Example: gmtravel {name}" in gm.says(f"{name} --help")


@pytest.mark.parametrize("line", ["", "crew", "frontier", "jump", "jump --drive tachyon"])
def test_help_fits_the_screen_and_breaks_no_option(gm, line):
    lines = gm.screen(f"{line} --help").splitlines()
    assert max(map(len, lines)) <= 80
    assert not [each for each in lines if each.endswith(("-", "…"))]


def test_help_shows_the_options_of_the_drive_at_hand(gm):
    assert "--adf" in gm.says("jump --help") and "--warmup" not in gm.says("jump --help")
    gm.begin("--drive bistromathic")
    assert "--warmup" in gm.says("jump --help") and "--adf" not in gm.says("jump --help")


def test_a_logs_dates_start_when_the_ship_sets_out(game):
    game("jump Timeon")
    game("log --out log.md")
    assert "FY 61.001 00:00 to FY 61.009 00:00" in game.files()[Path("log.md")].decode()


def test_a_handout_tells_each_thing_once(game):
    game("jump Cassidine --passengers 2 --roll save:Pell=100 --roll symptom:Pell=5 --seed 1")
    game("set Ommo depression")
    game("set Ommo STA 20")
    game("log --players --out ../log.txt")
    text = Path("../log.txt").read_text("utf-8")
    assert "Arrived at Cassidine.\n" in text and text.count("Prenglar") == 1
    assert text.count("Ommo fell ill with depression") == 1 and "Ommo has" not in text
    assert "Ommo's STA is now 20" in text
    assert "\nPell fell ill with" in text and "condition" not in text


def test_a_campaigns_title_heads_its_recap(gm):
    gm.begin("--title 'The Long Haul'")
    assert gm.says("recap").startswith("The Long Haul. It is")


def test_the_players_map_says_that_their_ship_is_lost(game):
    game("misjump Timeon --freeze all")
    assert "Second Wind (lost)" in game.says("map --players")
