"""A real process puts off some imports, and must answer as one that does not."""

import json


def test_a_route_that_needs_numpy(gm, real):
    stars = (f"S{x}x{y},{x},{y}\n" for x in range(80) for y in range(80))
    gm.write("a.csv", "name,x pc,y pc\n" + "".join(stars))
    line = "plot S0x0 S79x60 --drive jump --range 3 --chart a.csv"
    ran = real(f"{line} --json", PYTHONPROFILEIMPORTTIME="1")
    assert b"numpy" in ran.stderr and json.loads(ran.stdout) == gm(line)
