"""A command that edits one of the referee's files changes what it was asked to, and no more."""

import re
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtravel.campaign.yaml_edit import Draft
from gmtravel.campaign.yaml_write import block_lines, flow

SHEET, HOUSE = Path("ships/second-wind.yaml"), Path("house-rules.yaml")
ODD = [
    *("0101", "1:30", "007", "1e3", "~", "Null", "yes", "True", "+5", "0x1F", "1.50"),
    *("2024-01-02", "2024-01-02 3:04:05", "2024-13-45", "Zoë", "'a # b'"),
]
BLOCK = """\
# above
name: Second Wind   # beside the name
drive: void
at:    Prenglar
crew:   # beside a list
- name: Pell  # beside a person
  race: human
  # among the keys
  scores:
      STA: 040  # beside a score
      Intuition: 30
  notes: |  # beside a block
    Two lines,
    # and no comment.

# between people
-   name: Ommo
    race: dralasite
    scores: {INT: 55, STA: 55}
    role:
{odd}
# below
notes: >
  The end"""
FLOW = """\
{name: Second Wind,  # beside the name
 drive: void, at: Prenglar,
 crew: [ # beside a list
   {name: Pell, race: human, scores: {STA: 040, Intuition: 30}},  # beside a person
{odd}
   {name: Ommo, race: dralasite, scores: {INT: 55, STA: 55}, role: },
 ], notes: The end}  # below
"""
EDITS = {
    "crew add Mara": lambda sheet: sheet["crew"].append(
        {"name": "Mara", "race": "human", "scores": {"INT": "45", "STA": "45"}}
    ),
    "crew rename Pell Nell": lambda sheet: person(sheet, "Pell").update(
        name="Nell", formerly="Pell"
    ),
    "crew remove Ommo": lambda sheet: person(sheet, "Ommo").update(removed="yes"),
    "crew import ../pcs.csv": lambda sheet: (
        person(sheet, "Pell").update(scores={"STA": "41", "Intuition": "30", "LOG": "7"}),
        person(sheet, "Ommo").update(role="cook", skills={"medical": "2"}),
    ),
    "ship rename Second No": lambda sheet: sheet.update(name="No", formerly="Second Wind"),
}


def person(sheet, name):
    return next(each for each in sheet["crew"] if each["name"] == name)


def loaded(text):
    """By PyYAML's other parser, the one written in Python."""
    return yaml.load(text, yaml.BaseLoader)


def comments(text):
    return re.findall(r"#.*", text.replace("\r", ""))


@pytest.mark.parametrize("line", EDITS)
@pytest.mark.parametrize("style", ["block", "flow"])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_a_sheet_keeps_its_comments_and_other_values(game, line, style, encoding, newline):
    row = "{{name: P{}, race: human, scores: {{INT: 1, STA: 1}}, role: {}}}"
    rows = [row.format(*each) for each in enumerate(ODD)]
    rows = [f"- {row}" if style == "block" else f"   {row}," for row in rows]
    before = (BLOCK if style == "block" else FLOW).replace("{odd}", "\n".join(rows))
    SHEET.write_text(before, encoding, newline=newline)
    game.write(
        "../pcs.csv",
        "name,race,role,INT,STA,LOG,medical\nPell,human,,30,41,7,\nOmmo,dralasite,cook,55,55,,2",
    )
    game(line)
    after = SHEET.read_bytes().decode()
    EDITS[line](wanted := loaded(before + "\n"))
    assert loaded(after) == wanted
    assert comments(after) == comments(before)
    assert all(row in after for row in rows) and after.count(newline) == after.count("\n")


RULES = """\
# above
frontier:
  jump_speed: 150  # beside a figure
  gentle:          # beside nothing
    no
frontier.circuit_life: 2D10 + 090
tables:
  dock:
    dice: 1D6
    rows:  # beside a table
      1-3: ~  # beside a row
      # between rows
      4-6: 0101  # beside the last
# below
"""


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("frontier.jump_speed", "200"),
        ("frontier.gentle", "yes"),
        ("frontier.circuit_life", "100"),
        ("frontier.symptoms.fever.death_percent", "5"),
        ("tables.dock.rows", "{1-5: 007, 6: 1e3}"),
        ("tables.other", "{dice: 1D2, rows: {1: 'a: b', 2: '# c'}}"),
    ],
)
def test_a_house_rule_keeps_the_comments_and_other_rules(game, key, value):
    def others():
        rules = game("rules list")["rules"]
        return [rule for rule in rules if not key.startswith(rule["key"])]

    game.write(HOUSE, RULES)
    before = others()
    game(["rules", "set", key, value])
    assert game(["rules", "show", key])["value"] == loaded(value)
    assert others() == before
    assert {*comments(RULES)} <= {*comments(HOUSE.read_text("utf-8"))}


def test_a_shared_value_is_not_changed_for_both(game):
    game.edit(SHEET, "scores: {STR: 45", "scores: &same {STR: 45")
    game.write(SHEET, SHEET.read_text("utf-8") + "  - {name: Twin, race: human, scores: *same}\n")
    game.write("../pcs.csv", "name,race,INT,STA\nInes Okoro,human,11,12\n")
    assert "by hand" in game.rejects("crew import ../pcs.csv")
    game.write("../pcs.csv", "name,race,INT,STA\nTwin,human,11,12\n")
    game("crew import ../pcs.csv")
    assert "INT 11" in game.says("crew show Twin") and "INT 40" in game.says("crew show Ines")


@pytest.mark.parametrize("name", ["نجمة", "ΩmegaЖ"])
def test_a_short_file_that_we_write_is_not_taken_for_another_encoding(game, name):
    game(["ship", "add", name])
    game(["advance", "1h", "--ship", name])
    [path] = {*Path("ships").iterdir()} - {SHEET}
    path.unlink()
    game(["ship", "remove", name])
    assert game("check")["ok"]


TEXT = st.text("ab1 \n\t#:,-?[]{}&*!|>'\"%@`\\~é東🚀\x85\u2028\x00\ufeff", max_size=6)
KEYS = st.sampled_from(["a", "b", "c d", "1-3", ">=8", "x: y"])
DATA = st.recursive(
    TEXT,
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(KEYS, parts, max_size=3),
    max_leaves=8,
)
FILES = st.dictionaries(KEYS, DATA, min_size=1, max_size=3)


@given(DATA)
def test_any_data_is_read_back_as_it_was_written(data):
    assert loaded(flow(data)) == loaded("\n".join(block_lines(data))) == data


def laid_over(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: laid_over(old.get(key), part) for key, part in new.items()}}
    return old + new if isinstance(old, list) and isinstance(new, list) else new


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(FILES, FILES, st.sampled_from([None, True, False]), st.sampled_from([None, "|", '"']))
def test_any_change_is_made_to_a_file_in_any_style(tmp_path, old, new, in_flow, quotes):
    text = yaml.dump(old, Dumper=Unshared, default_flow_style=in_flow, default_style=quotes)
    (path := tmp_path / "any.yaml").write_text(text, "utf-8")
    draft = Draft(path)
    draft.data = laid_over(old, new)
    assert loaded(draft.text) == draft.data


class Unshared(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True
