"""Random play that mixes ships, people, --players, standing options, renames and retcons."""

import random
import shlex

import pytest

from tests.laws.setups import assert_advice_works
from tests.laws.test_retcons_change_only_what_follows import same_rerolls, state

PLACES = {
    "frontier": ("Prenglar", "Cassidine", "Dramune", "Timeon", "'White Light'"),
    "jump": ("Tanager", "Shrike", "Journey"),
    "stutterwarp": ("Kestrel", "Hobby", "30au", "5au"),
    "imperfect": ("Concord", "Meridian", "40ly"),
}
ACTS = (
    *("jump {place} {halt}", "jump {place} {halt} --mod -3", "continue {halt}", "continue"),
    *("misjump {place}", "dispatch {place}", "advance {days}d", "advance 1d6 hours", "refuel"),
    *("note Plot --secret --due {days}d", "note Gossip", "set lost no", "treat {who}"),
    *("crew move {who} --ashore", "crew move {who} --to {other}", "continue --abandon"),
)
PORT_ACTS = (
    *(
        "pay 900 Wages --every {days}d",
        "earn 5000 Job --at {place} --due {days}0d",
        "pay 70000 Fine",
    ),
    *(
        "jump {place} --passengers 2 --encounters {halt}",
        "jump {place} --maintain {halt}",
        "service",
    ),
    *(
        "dispatch {place} --passengers 1 --maintain",
        "note Call --at {place}",
        "set supplies {days}d",
    ),
    *(
        "note --done {days}",
        "note --amend {days} --due 9d",
        "reveal {days}",
        "plot {place}",
        "plot",
    ),
)
STEPS = 30


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("sample", PLACES)
def test_an_evening(gm, sample, seed):
    dice = random.Random(f"{sample} {seed}")
    gm.begin(f"--from {sample}", halts=True)
    gm.edit("campaign.yaml", "options:\n", "options:\n  mod: 1\n")
    gm("ship add Tender --party")
    gm("ship add Fang")
    acts = ACTS
    if seed >= 2:
        acts += PORT_ACTS
        for ship in gm("ship list")["ships"]:
            gm(["set", "funds", "50000", "--ship", ship["name"]])
    people, worked = [each["name"] for each in gm("crew list")["crew"]], 0
    for step in range(STEPS):
        ships = gm("ship list")["ships"]
        ship, other = dice.sample(ships, 2)
        if step % 10 == 5:
            gm(["ship", "rename", ship["name"], f"Ship{step}"])
            continue
        line = dice.choice(acts).format(
            place=dice.choice(PLACES[sample]),
            halt=dice.choice(["", "--legs 1", "--stop-after 5h", "--stop-at-void"]),
            days=dice.randint(1, 9),
            who=shlex.quote(dice.choice(people)),
            other=shlex.quote(other["name"]),
        )
        line += f" --ship {shlex.quote(ship['name'])}" * ("crew move" not in line)
        line += " --players" * (ship["party"] and dice.random() < 0.3)
        before = state(gm)
        ran = gm.run(line)
        assert ran.status in (0, 1, 2), line
        if ran.status:
            assert state(gm) == before, line
            continue
        worked += 1
        assert_advice_works(gm, ran._replace(err=""))
        assert "Fang" not in str([gm("log --players"), gm("recap --players")]), line
    assert worked > STEPS / 4
    before, rerolls = state(gm), list(same_rerolls(gm))
    for words in dice.sample(rerolls, min(3, len(rerolls))):
        gm(words)
        assert state(gm) == before, words
    assert gm("check")["ok"]
