"""`--ask`, `reroll` and `why`."""

import json

import pytest


def labelled(flight):
    return {roll["label"]: (roll["value"], roll["source"]) for roll in flight["rolls"]}


def test_ask_names_who_rolls_what_against_what(game):
    ran = game.run(
        "jump Cassidine --adf 2 --ask --json", given="0\nlots\n42\n\n7\n\n\n\n" + "\n" * 9
    )
    assert "Tk'ral: Risk jump. Roll 1D100 and type the dice alone. You need 80 or less" in " ".join(
        ran.err.split()
    )
    assert (
        "Ines Okoro: Save against the Void. Roll 1D100 and type the dice alone. You need 90 or less"
        in " ".join(ran.err.split())
    )
    assert "0 cannot come up" in ran.err and "neither a total nor an outcome" in ran.err
    rolls = labelled(json.loads(ran.out))
    assert (rolls["risk"], rolls["save:Tk'ral"]) == ((42, "asked"), (7, "asked"))
    assert rolls["save:Ines Okoro"][1] == rolls["machinery"][1] == "rolled"


def test_ask_can_be_a_standing_option_and_saves_nothing_if_broken_off(game):
    game.edit("campaign.yaml", "#  ask: yes", "  ask: yes")
    ran = game.run("jump Cassidine --adf 2", given="42\n")
    assert (ran.status, "Nothing was saved" in ran.err) == (130, True)
    assert game("log")["entries"] == []
    assert game("jump Cassidine --no-ask")["saved"]


@pytest.mark.parametrize(
    ("trip", "asked"),
    [
        (
            "9ly --drive tachyon",
            "The astrogator: Course. Roll the best of 3D8! and type the dice alone. You need 5 or more",
        ),
        (
            "1pc --drive stutterwarp",
            "The engineers: Maintenance. Roll 2D6 and type the dice alone. I will add 2; you need 12 or more",
        ),
        (
            "1pc --drive charm",
            "Astrogator: Astrogation. Roll 3D6 and type the dice alone. You need 14 or less",
        ),
        (
            "1pc --drive jump",
            "The astrogator: Plot. Roll 2D6 and type the dice alone. I will add 5; you need 8 or more",
        ),
    ],
)
def test_every_game_asks(gm, trip, asked):
    assert asked in " ".join(gm.run(f"jump {trip} --ask", given="\n" * 30).err.split())


def test_a_reroll_changes_one_roll_and_keeps_the_others(game):
    first = labelled(game("jump Cassidine --adf 2 --roll risk=99"))
    flight = game("reroll risk --roll risk=10")
    second = labelled(flight)
    assert (flight["outcome"], second.pop("risk")) == ("arrived", (10, "typed"))
    assert second.items() <= first.items()
    assert (game("status")["location"], len(game("log")["entries"])) == ("Cassidine", 1)


def test_a_reroll_is_undone_and_redone_like_anything_else(game):
    game("jump Cassidine --adf 2 --roll risk=99")
    lost = game("status")
    game("reroll risk --roll risk=10")
    arrived = game("status")
    game("undo")
    assert game("status") == lost
    game("redo")
    assert game("status") == arrived
    game("undo")
    game("undo")
    assert game("status")["elapsed_hours"] == 0


def test_a_label_that_recurs_means_its_last_unless_numbered(game):
    game("jump 'White Light' --adf 2 --freeze all --roll risk=11,22 --seed 1")

    def risks(line):
        return [roll["value"] for roll in game(line)["rolls"] if roll["label"] == "risk"]

    assert risks("reroll risk --roll risk=33") == [11, 33]
    assert risks("reroll risk#1 --roll risk=44") == [44, 33]
    assert "came up 2 times" in game.rejects("reroll risk#3")
    assert "Did you mean risk?" in game.rejects("reroll rsk")


def test_an_untyped_reroll_is_rolled_afresh(game):
    game("vts --roll save:Pell=100")
    assert labelled(game("reroll save:pell"))["save:Pell"][1] == "rolled"


def test_a_reroll_is_refused_if_a_changed_rule_would_alter_the_entry(game):
    game("jump Cassidine --adf 2 --roll risk=60")
    game("rules set frontier.most_chance 50")
    assert "have changed" in game.barred("reroll risk")


@pytest.mark.parametrize(
    ("sample", "line", "label"),
    [
        ("hitchhiker", "jump Tepid --roll astrogation=16", "astrogation=5"),
        ("imperfect", "jump Meridian --roll course=9 --roll pilot=failure", "pilot=9"),
        ("stutterwarp", "jump Hobby --roll maintenance=2", "maintenance=12"),
        ("jump", "jump Ostler --roll engineer=6 --roll jump=2", "jump=12"),
    ],
)
def test_every_game_rerolls(gm, sample, line, label):
    gm.begin(f"--from {sample}")
    assert gm(line)["outcome"] != "arrived"
    assert gm(f"reroll {label.partition('=')[0]} --roll {label}")["outcome"] == "arrived"


def test_why_gives_every_die_modifier_row_and_origin(game):
    game("rules set frontier.most_chance 60")
    game("rules set frontier.save.sedated 10")
    game(
        "jump Cassidine --adf 2 --hazard solar-flare:departure --roll risk=61 --roll save:Pell=99 --roll symptom:Pell=22 --roll effect:Pell=3"
    )
    game("note Later")
    said = game.says("why 1")
    for words in (
        "1D100 was typed in as 61. It needed 60 or less: a failure, by 1.",
        "+30 for level 3, +50 for 5 tenths of the plot, -15 for solar-flare (departure) and -5 for the limit of 60",
        "row 21-27: severe nausea",
        "So 1D5 + 2 is 5",
        "frontier.risk is from the parent game.",
        "frontier.misjump is our own ruling.",
        "frontier.save is printed in the article, then changed by a house rule.",
        "1 d 15 h to the Void at pace 2",
    ):
        assert words in said
    assert "no entry 3" in game.rejects("why 3")


def test_why_explains_a_roll_that_fails_whatever_the_target(game):
    game("vts --roll save:Ommo=96")
    assert "It needed 110 or less, but by the rule that throw is a failure" in game.says(
        "why --label ommo"
    )
