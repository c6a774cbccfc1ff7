"""Files that a crash, a hand or a later version has changed."""

import os
from pathlib import Path

import pytest

JOURNAL = Path("journal.jsonl")
SHEET = "ships/second-wind.yaml"


def texts(gm):
    return [entry["text"][:6] for entry in gm("log")["entries"]]


@pytest.fixture
def played(game):
    for text in ("First", "Second", "Third"):
        game(f"note {text}")
    return game


def rewrite(change):
    lines = JOURNAL.read_bytes().splitlines(keepends=True)
    JOURNAL.write_bytes(b"".join(change(lines)))


@pytest.mark.parametrize("tail", [b'{"format":1,"n":4,"act', b"\0" * 300, b'{"a":"\xc3', b"{\n\n"])
def test_a_torn_last_line_is_set_aside_and_reported(played, tail):
    rewrite(lambda lines: [*lines, tail])
    before = played.files()
    ran = played.run("status")
    assert ran.status == 0 and "line 4" in ran.err and "torn" in ran.err
    assert played.files() == before
    played("note Fourth")
    assert texts(played) == ["First", "Second", "Third", "Fourth"]
    assert Path("journal.torn").read_bytes().strip() == tail.strip()
    assert played.run("status").err == ""


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [*lines[:-1], lines[-1].rstrip()],
        lambda lines: [line.replace(b"\n", b"\r\n") for line in lines],
        lambda lines: [b"\xef\xbb\xbf", *lines],
        lambda lines: [line + b"\n" for line in lines],
    ],
    ids=["no last line break", "CRLF", "byte-order mark", "empty lines"],
)
def test_a_journal_that_an_editor_has_saved_plays_on(played, change):
    rewrite(change)
    played("undo")
    played("note Fourth")
    assert texts(played) == ["First", "Second", "Fourth"]


@pytest.mark.parametrize(
    "second",
    [
        lambda line: line[:40] + b"\n",
        lambda line: b"",
        lambda line: b"<<<<<<< HEAD\n" + line,
        lambda line: b"[1]\n",
        lambda line: line.replace(b'"do"', b'"redo"'),
        lambda line: line.rstrip()[:-1] + b',"effects":[[1,2,3,4,5]]}\n',
        lambda line: line.replace(b'"events"', b'"evints"'),
        lambda line: line.rstrip(),
    ],
    ids=["cut", "lost", "merged", "a list", "nothing to redo", "no such effect", "a key", "joined"],
)
@pytest.mark.parametrize("line", ["status", "note More", "undo", "log", "check", "crew add Z"])
def test_damage_in_the_middle_stops_the_command_with_its_line(played, second, line):
    rewrite(lambda lines: [lines[0], second(lines[1]), lines[2]])
    assert "journal.jsonl, line 2" in played.rejects(line)


class TestCheckpoint:
    @pytest.fixture
    def checkpoint(self, played):
        """Of a journal long enough to be given one."""
        played(["note", "Long " * 20_000])
        played("advance 7h")
        self.reopen()
        played("status")
        [path] = Path(os.environ["GMTRAVEL_CACHE"]).glob("journals/*.json")
        return path

    def reopen(self):
        from gmtravel.campaign import journal

        journal._open.clear()

    def test_damage_behind_it_is_still_found(self, played, checkpoint):
        rewrite(lambda lines: [lines[0], b"x" + lines[1][1:], *lines[2:]])
        assert "journal.jsonl, line 2" in played.rejects("status")

    @pytest.mark.parametrize(
        "change",
        [
            lambda data: b"",
            lambda data: data[: len(data) // 2],
            lambda data: data.replace(b"7", b"9"),
            lambda data: b"\xff" * len(data),
        ],
    )
    def test_a_damaged_one_is_passed_over(self, played, checkpoint, change):
        checkpoint.write_bytes(change(checkpoint.read_bytes()))
        self.reopen()
        assert played("status")["elapsed_hours"] == 7

    def test_a_backup_put_in_the_journals_place_is_believed(self, played, checkpoint):
        rewrite(lambda lines: lines[:-1])
        assert played("status")["elapsed_hours"] == 0

    def test_undo_reaches_behind_it(self, played, checkpoint):
        self.reopen()
        played("undo")
        self.reopen()
        assert played("status")["elapsed_hours"] == 0

    def test_a_cache_that_cannot_be_written_costs_nothing(self, played, checkpoint, monkeypatch):
        monkeypatch.setenv("GMTRAVEL_CACHE", str(checkpoint))
        self.reopen()
        assert played("status")["elapsed_hours"] == 7


def health(gm, name):
    return gm.says(["crew", "show", name]).partition("Health ")[2].split()[0]


def test_someone_renamed_by_hand_keeps_their_illness(game):
    game("set Pell fever")
    game.edit(SHEET, "name: Pell", "name: Nell")
    assert "crew rename Pell" in game.run("status").err
    assert "crew rename Pell" in game.rejects("advance 1h")
    game("crew rename Pell Nell")
    assert health(game, "Nell") == "fever" and game("check")["ok"]


def test_someone_deleted_by_hand_can_be_written_off(game):
    game("set Pell fever")
    game.write(SHEET, Path(SHEET).read_text("utf-8").partition("  - name: Pell")[0])
    assert "crew remove Pell" in game.rejects("check")
    game("crew remove Pell")
    assert game("check")["ok"] and game("advance 1h")


def test_a_ship_renamed_by_hand_keeps_its_history(game):
    game("set place Dramune")
    game.edit(SHEET, "name: Second Wind", "name: Third Wind")
    assert 'ship rename "Second Wind"' in game.rejects("status")
    game("ship rename 'Second Wind' 'Third Wind'")
    assert game("status")["location"] == "Dramune" and game("check")["ok"]


def test_the_current_ship_of_two_renamed_by_hand_can_be_mended(game):
    game("ship add Heron")
    game("set place Dramune")
    game.edit(SHEET, "name: Second Wind", "name: Third Wind")
    assert "Second Wind" in game.rejects("status")
    game("ship rename 'Second Wind' 'Third Wind'")
    assert game("status")["location"] == "Dramune" and game("check")["ok"]


def test_a_ship_deleted_by_hand_can_be_written_off(game):
    game("ship add Heron")
    game("note Aboard --ship Heron")
    game("advance 1h --ship Heron")
    Path("ships/heron.yaml").unlink()
    assert "ship remove Heron" in game.rejects("status")
    game("ship remove Heron")
    assert game("check")["ok"] and texts(game)[0] == "Aboard"


@pytest.mark.parametrize(
    ("play", "old", "new", "fix"),
    [
        ("set fuel 10", "fuel: 40", "fuel: 30", "set fuel 30"),
        ("set place Dramune", "at: Prenglar", "at: Cassidine", "set place Cassidine"),
        ("set adf 2", "adf: 4", "adf: 5", "set adf 5"),
        ("advance 1d", "tank:", "date: FY 62.001\ntank:", 'set date "FY 62.001"'),
    ],
)
def test_an_edit_that_play_has_overtaken_is_reported_with_its_fix(game, play, old, new, fix):
    game(play)
    game.edit(SHEET, old, new)
    warning = game.run("status").err
    assert "second-wind.yaml, line" in warning and f"`{fix}`" in warning
    game(fix)
    assert game.run("status").err == ""


def test_an_edit_takes_effect_once_the_play_is_undone(game):
    game("set place Dramune")
    game.edit(SHEET, "at: Prenglar", "at: Cassidine")
    game("undo")
    assert game("status")["location"] == "Cassidine"


COMMANDS = ["status", "note More", "undo", "log", "check", "crew add Mara", "ship use Second"]


@pytest.mark.parametrize("line", COMMANDS)
def test_a_campaign_from_a_newer_version_is_refused(played, line):
    played.edit("campaign.yaml", "format: 2", "format: 3\nsomething: new")
    assert "campaign.yaml, line 4: this is format 3" in played.rejects(line)


@pytest.mark.parametrize("line", COMMANDS[:5])
def test_a_last_line_from_a_newer_version_is_refused_and_not_set_aside(played, line):
    rewrite(lambda lines: [*lines, b'{"format":3,"something":"new"}\n'])
    assert "journal.jsonl, line 4: this is format 3" in played.rejects(line)
