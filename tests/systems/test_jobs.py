"""In every game a leg goes to the able, and to a stand-in only if nobody has the skill."""

import pytest

JOBS = [
    ("void", "8ly --adf 2", "Navigation", "--skill", 1, 3),
    ("tachyon", "100ly", "Navigator", "--skill", 1, 3),
    ("tachyon", "100ly", "Helm", "--pilot", 1, 3),
    ("hyperdrive", "3pc", "Navigation", "--skill", 9, 14),
    ("quark", "3pc", "Astrogator", "--skill", 9, 14),
    ("stutterwarp", "1pc", "Engineering", "--engineers", 4, "3,3,2"),
]


@pytest.mark.parametrize(("drive", "trip", "skill", "flag", "level", "stock"), JOBS)
def test_who_does_a_job(gm, drive, trip, skill, flag, level, stock):
    def chance(options=""):
        return gm(f"plot {trip} {options}")["chance"]

    gm.write("idle.csv", "name,race,INT,STA\nBo,human,40,40\n")
    gm.write("hand.csv", f"name,race,INT,STA,{skill}\nAda,human,40,40,{level}\n")
    gm.begin(f"--drive {drive} --crew idle.csv")
    assert chance() == chance(f"{flag} {stock}")
    gm("crew import ../hand.csv")
    own = chance()
    assert own == chance(f"{flag} {level}") < chance(f"{flag} {stock}")
    gm("set Ada dead")
    assert "Ada (dead)" in gm.barred(f"plot {trip}")
    assert chance(f"{flag} {level}") == own
    assert chance("--override") <= own
