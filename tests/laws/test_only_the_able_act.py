"""Law 5: only the living and able act, and no stand-in is silent."""

import pytest

import gmtravel
from gmtravel import systems
from gmtravel.rulebook.book import open_rulebook

TRIP = "1pc"


@pytest.mark.parametrize("drive", systems.drive_names(open_rulebook()))
def test_each_job(gm, drive):
    gm.begin(f"--drive {drive}")
    game = gmtravel.open_campaign(".")
    assert not game.crew_list().crew
    jobs = [each.skill for each in game.plot(TRIP).stand_ins]
    assert jobs == [each.skill for each in game.jump(TRIP, dry_run=True).stand_ins]
    assert jobs or drive == "jump-classic"  # which rolls against no skill
    assert all(skill in gm.says(f"plot {TRIP} --full") for skill in jobs)
    game.crew_add("Idler")
    for number, skill in enumerate(jobs):
        name = f"Hand{number}"
        game.crew_add(name, skill={skill: 5})
        assert skill not in [each.skill for each in game.plot(TRIP, override=True).stand_ins]
        alive = game.plot(TRIP, override=True).chance
        game.set(name, "dead")
        for command in (game.plot, game.odds, game.jump):
            with pytest.raises(gmtravel.Barred, match=name):
                command(TRIP)
        assert game.plot(TRIP, override=True).chance <= alive
        game.undo()


def test_a_dead_crew_flies_nowhere(party):
    for name in ("Mara", "Hekka", "Zt", "Blorp"):
        party(f"set {name} dead")
    assert "Everyone aboard is dead" in party.barred("jump Timeon")


def test_a_post_outranks_a_better_hand(gm):
    gm.begin("--drive hyperdrive")
    gm("crew add Ace --skill astrogation=16")
    gm("crew add Cadet --skill astrogation=9 --post astrogation")
    assert gm("plot 1pc")["target"] == 9
    gm("set Cadet dead")
    assert gm("plot 1pc")["target"] == 16
