"""Any input gives a result or a clean error. `STURDY_ROUNDS=20` makes each run that much longer."""

import json
import math
import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtravel.campaign.calendars import CALENDARS, CalendarSheet, Gregorian, Own
from gmtravel.common.errors import Refusal
from gmtravel.common.files import SHIPPED
from gmtravel.common.quantities import parse_distance, parse_duration, parse_number
from gmtravel.dice.formula import formula

ROUNDS = int(os.environ.get("STURDY_ROUNDS", "1"))
SCRAPS = [
    *"\t\n ,;:/\"'-#&*!()[]{}<>=%^.019²٣éİ東\0\x1b",
    *("", "1e15", "1e-300", "9" * 15, "9" * 5000, "nan", "inf", "-1", "null", "[]", "{}", "d", "x"),
]
ODD_VALUES = ["0", "-1", "1e15", "1e-300", "nan", "x", "''", "[]", "{}", "[a]", "{a: b}", "1/0"]
ALL_CALENDARS = [
    *(kind() for kind in CALENDARS.values()),
    Own(CalendarSheet(day_hours=30.5, year_days=90, pattern="{day} of {year}"), ""),
    Own(CalendarSheet(months={"Thaw": 40, "High Sun": 45}), ""),
]


def mangled(text, dice):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(pieces))
        pieces[at] = dice.choice([*SCRAPS, dice.choice(pieces)]) + dice.choice(["", pieces[at]])
    return "".join(pieces)


def some_are_read(samples, read, times):
    dice, results = random.Random(1), 0
    for _ in range(times * ROUNDS):
        text = mangled(dice.choice(samples), dice)
        try:
            with suppress(Refusal):
                read(text)
                results += 1
        except Exception as error:
            error.add_note(f"Reading {text[:2000]!r}")
            raise
    assert 0 < results < times * ROUNDS


def test_formulas():
    def read(text):
        parsed, names = formula(text).knowing(["skill"]), {"skill": 2}
        assert math.isfinite(parsed.value(names, lambda dice: dice.throw(random.Random(1)).value))
        assert sum(parsed.chances(names).values()) == pytest.approx(1)
        assert math.isfinite(parsed.mean(names))

    samples = ["2D+3", "(1d4)d(1d3) * 2", "4d6kh3 - skill", "1d4! / 2 ^ 2", "d% <= 3 or not 1"]
    samples += ["if(1d6 > 3, sqrt(skill), min(1, floor(2.5)))", "round(1d3 * 9 ^ 9) x 2"]
    some_are_read(samples, read, 1500)


@pytest.mark.parametrize(
    ("parse", "samples"),
    [
        (parse_number, ["1,234.5", "-2,5", "1e3"]),
        (lambda text: parse_distance(text).to("au"), ["8ly", "2.5 pc", "1,000.5 light years"]),
        (
            lambda text: Gregorian().hours_in(parse_duration(text), 0),
            ["2d10h", "90 min", "1 y, 2.5 weeks"],
        ),
    ],
)
def test_quantities(parse, samples):
    def read(text):
        assert math.isfinite(parse(text))

    some_are_read(samples, read, 1500)


@pytest.mark.parametrize("calendar", ALL_CALENDARS)
def test_dates(calendar):
    def read(text):
        clock = calendar.clock_at(text)
        assert calendar.clock_at(calendar.date(clock)) == pytest.approx(clock, abs=0.01)

    samples = [calendar.date(0), calendar.date(12_345.5), "3rd March 2300 at 4:05", "day 7, 61"]
    some_are_read(samples, read, 1500)


@given(st.sampled_from(ALL_CALENDARS), st.integers(0, 10**10))
def test_any_date_is_read_as_it_is_written(calendar, minutes):
    assert calendar.clock_at(calendar.date(minutes / 60)) == pytest.approx(minutes / 60, abs=1e-6)


def with_an_odd_value(text, dice):
    """Still YAML, so that it gets past the parser to the code behind."""
    found = dice.choice([*re.finditer(r"(?<=: )[^\n,{}]+", text)])
    return text[: found.start()] + dice.choice(ODD_VALUES) + text[found.end() :]


def survives(gm, name, texts, lines):
    """Each text in turn is put in the file, and the commands are tried until one is refused."""
    statuses = set()
    for text in texts:
        gm.write(name, text)
        for line in lines:
            try:
                statuses.add(status := gm.run(line).status)
            except Exception as error:
                error.add_note(f"`{line}` with {name} as:\n{text[:6000]}")
                raise
            if status == 2:
                break
    assert {0, 2} <= statuses <= {0, 1, 2}


def spoilt(text, times):
    dice, text = random.Random(text), re.sub(r"(?m)^#.*\n", "", text)
    for _ in range(times * ROUNDS):
        yield dice.choice([mangled, with_an_odd_value, with_an_odd_value])(text, dice)


@pytest.mark.parametrize("sample", ["frontier", "hitchhiker", "imperfect", "stutterwarp", "jump"])
def test_sheets(gm, sample):
    gm.begin(f"--from {sample}")
    for path in sorted(Path("ships").iterdir())[1:]:
        path.unlink()
    [path] = Path("ships").iterdir()
    lines = ["ship show --json", "jump 1pc --dry-run --seed 1", "crew add A --dry-run", "check"]
    survives(gm, path, spoilt(path.read_text("utf-8"), 60), lines)


def test_campaign_file(game):
    text = """\
format: 1
name: A
calendar: {day_hours: 30, year_days: 85, pattern: "{year}/{day}", months: {Thaw: 40, Dusk: 45}}
start: 3 Thaw 12 4:00
charts: [frontier]
unit: ly
ship: Second Wind
options: {layover: 2d, mod: 1, players: no, avoid: Cassidine}
"""
    lines = ["status", "jump Dramune --dry-run --seed 1", "ship use Second --dry-run", "check"]
    survives(game, "campaign.yaml", spoilt(text, 120), lines)


@pytest.mark.parametrize("drive", ["blink", "collapsar", "gate", "hyperspace", "jump", "warp"])
def test_a_drive_in_the_house_rules(game, drive):
    text = (SHIPPED / f"rules/drives/{drive}.yaml").read_text("utf-8")
    text = re.sub(r"(?m)^(?=.)", "    ", re.sub(r"(?m)^(#|origin:|ours:).*\n( .*\n)*", "", text))
    lines = [f"{verb} 1pc --drive mine" for verb in ("plot", "jump --seed 1", "misjump --seed 1")]
    survives(game, "house-rules.yaml", spoilt(f"drives:\n  mine:\n{text}", 40), lines)


def with_an_odd_part(data, dice, values):
    if isinstance(data, dict | list) and data and dice.random() < 0.93:
        key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
        data = data.copy()
        if dice.random() < 0.1:
            del data[key]
        else:
            data[key] = with_an_odd_part(data[key], dice, values)
        return data
    return dice.choice(values)


@pytest.mark.parametrize(
    ("sample", "drives"),
    [
        ("frontier", ["void"]),
        ("imperfect", ["tachyon"]),
        ("stutterwarp", ["stutterwarp"]),
        ("hitchhiker", ["bistromathic", "improbability", "quark", "flare", "hyperdrive", "charm"]),
    ],
)
def test_each_games_house_rules(gm, sample, drives):
    gm.begin(f"--from {sample}")
    rules = [rule for rule in gm(f"rules list {sample}.")["rules"] if rule["value"]]
    dice, values = random.Random(sample), ["0", "0", "-1", "1e15", "1e-15", "x", "1d6", [], {}]
    texts = (
        json.dumps({rule["key"]: with_an_odd_part(rule["value"], dice, values)})
        for rule in dice.choices(rules, k=(120 // len(drives)) * ROUNDS)
    )
    verbs = ("jump --seed 1 --dry-run", "misjump --seed 2 --dry-run", "plot --json")
    lines = [f"{verb} 1pc --drive {drive}" for drive in drives for verb in verbs]
    survives(gm, "house-rules.yaml", texts, lines)


def test_the_journal(game):
    for line in ("jump Cassidine --seed 1", "set Pell fever", "set adf 2", "undo", "redo"):
        game(line)
    game("jump Dramune --stop-after 3h --seed 1")
    sound, dice = Path("journal.jsonl").read_text("utf-8").splitlines(), random.Random(1)
    values = [None, True, -1, 1e300, math.nan, math.inf, 10**400, "", "x", [], [[]], {}, {"a": 1}]

    def damaged():
        lines, at = sound.copy(), dice.randrange(len(sound))
        fields = json.loads(lines[at])
        if dice.random() < 0.2:
            lines[at] = mangled(lines[at], dice)
        elif "effects" in fields and dice.random() < 0.5:
            fields["effects"] = with_an_odd_part(fields["effects"], dice, values)
            lines[at] = json.dumps(fields)
        else:
            lines[at] = json.dumps(with_an_odd_part(fields, dice, values))
        return "\n".join(lines) + "\n"

    lines = ["status --json", "log --out ../log.csv", "why 1", "continue --seed 1", "undo", "check"]
    survives(game, "journal.jsonl", (damaged() for _ in range(200 * ROUNDS)), lines)
