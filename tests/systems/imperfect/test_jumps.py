import itertools
from collections import Counter
from fractions import Fraction

import pytest
from icepool import d, map_function
from pytest import approx

TACHYON = "--drive tachyon"


@pytest.mark.parametrize(
    ("options", "hours"),
    [
        ("500ly --route freeway --skill 2 --by-hand", 6),
        ("500ly --route freeway --skill 4 --by-hand", 2.25),
        ("1510ly --route freeway --skill 2 --computer 7", 9.06 / 8),
        ("500ly --route freeway --course-rating 1.5 --by-hand", 1.5),
        ("500ly --by-hand", 5),
        ("250ly --route backroad --by-hand", 3.5),
        ("500ly --route smuggler --by-hand", 9),
        ("500ly --skill 1 --by-hand", 15),
        ("500ly --skill 0 --by-hand", 20),
        ("500ly --skill 0 --computer 4", 4),
        ("500ly --computer 0", 5),
        ("500ly --skill 7 --by-hand", 5 * 0.75**4),
        ("500ly --skill 5 --by-hand --rule imperfect.skill_discount=linear", 2.5),
        ("500ly --skill 8 --by-hand --rule imperfect.skill_discount=linear", 1.25),
        ("500ly --by-hand --rush 30", 3.5),
    ],
)
def test_plotting_time(gm, options, hours):
    assert gm(f"plot {options} {TACHYON}")["prep_hours"] == approx(hours)


@pytest.mark.parametrize(
    ("options", "course", "pilot"),
    [
        ("100ly --route freeway --computer 3", 5, 3),
        ("100ly --route freeway --computer 4", 5, 2),
        ("100ly", 5, 5),
        ("100ly --route backroad", 7, 7),
        ("100ly --route smuggler", 7, 9),
        ("1000ly", 5, 5),
        ("1001ly", 5, 6),
        ("100ly --near-well --rush 19 --poor-charts 3 --crowded 2", 15, 5),
        ("100ly --narrow 3 --mod 1", 5, 7),
    ],
)
def test_target_numbers(gm, options, course, pilot):
    plot = gm(f"plot {options} {TACHYON}")
    assert (plot["course_tn"], plot["pilot_tn"]) == (course, pilot)


def pool_chance(skill, sides, tn):
    @map_function
    def made(*faces):
        return max(faces) - 4 * (not skill) >= tn and 2 * faces.count(1) <= len(faces)

    die = d(sides).explode(depth=3).clip(None, tn + 4)
    return float(made(*[die] * max(1, skill)).probability(True))


@pytest.mark.parametrize(("skill", "sides"), [(0, 8), (1, 4), (2, 6), (3, 8), (4, 10)])
def test_pools_agree_with_icepool(gm, skill, sides):
    plot = gm(
        f"plot 100ly {TACHYON} --route smuggler --skill {skill} --pilot {skill} --die {sides}"
    )
    assert plot["chance"] == approx(pool_chance(skill, sides, 7) * pool_chance(skill, sides, 9))


def test_what_cannot_be(gm):
    assert "charts" in gm.barred(f"plot 100ly {TACHYON} --no-charts")
    assert "at most 3" in gm.rejects(f"plot 100ly {TACHYON} --narrow 4")
    assert "freeway" in gm.rejects(f"plot 100ly {TACHYON} --route freway")
    failed = f"jump 100ly {TACHYON} --roll course=5 --roll pilot=2"
    assert "1 to 20" in gm.rejects(f"{failed} --roll pilot.breakdown=21")
    assert "0 to 53" in gm.rejects(f"{failed} --roll pilot.breakdown=9 --roll miss.impulse=54")


def test_an_inaccurate_course_makes_the_pilots_task_harder(gm):
    line = f"jump 100ly {TACHYON} --roll pilot.breakdown=20 --roll pilot=5 --roll course="
    assert gm(line + "5")["outcome"] == "arrived"
    assert gm(line + "4")["outcome"] == "inaccurate"
    assert gm(line + "5")["hours"] == approx(240.125)


@pytest.mark.parametrize(("roll", "signature"), [(7, 4), (6, -4), (5, -4), (4, -4)])
def test_a_mask_or_a_beacon(gm, roll, signature):
    line = f"jump 100ly {TACHYON} --mask 2 --roll course=5 --roll pilot.breakdown=20 --roll pilot={roll}"
    assert gm(line)["signature"] == signature


@pytest.mark.parametrize(
    ("cards", "outcome"),
    [
        ("pilot.breakdown=8", "inaccurate"),
        ("pilot.breakdown=7 lost.breakdown=8", "inaccurate"),
        ("pilot.breakdown=7 lost.breakdown=7 lost.impulse=3", "lost"),
        ("pilot.breakdown=7 lost.breakdown=5 lost.impulse=0 catastrophe=2", "cold-shutdown"),
        ("pilot.breakdown=7 lost.breakdown=4 lost.impulse=3 catastrophe=7", "lost"),
        ("pilot.breakdown=7 lost.breakdown=4 catastrophe=6", "breakdown"),
    ],
)
def test_the_breakdown_number_with_and_without_the_courses_part(gm, cards, outcome):
    ship = "--breakdown 2 --maintenance 1 --damage 1 --roll course=2 --roll pilot=2"
    flight = gm(
        f"jump 100ly {TACHYON} {ship} " + " ".join(f"--roll {each}" for each in cards.split())
    )
    assert flight["outcome"] == outcome
    assert flight.get("lost_distance") == (45 if outcome == "lost" else None)


WIDE = f"jump 100ly {TACHYON} --roll course=5 --roll pilot.breakdown=20 --roll pilot="


@pytest.mark.parametrize(("narrow", "miss"), [(0, 220), (1, 100), (3, 40)])
def test_a_narrow_window_shrinks_the_miss(gm, narrow, miss):
    assert gm(f"{WIDE}2 --narrow {narrow} --roll miss.impulse=11")["miss_ls"] == miss


@pytest.mark.parametrize(
    ("rolls", "clock", "height"),
    [
        ("2 --roll miss.clock=3 --roll miss.toggle=no", 3, 0),
        ("2 --roll miss.clock=3,5 --roll miss.toggle=yes", 3, 140),
        ("2 --roll miss.clock=3,7 --roll miss.toggle=yes", 3, -140),
        ("2 --roll miss.clock=3 --roll miss.toggle=no --well-at 1", 9, 0),
        ("2 --roll miss.clock=3 --roll miss.toggle=no --well-at 12", 3, 0),
        ("1 --roll miss.clock=3 --roll miss.toggle=no --well-at 3", 3, 0),
    ],
)
def test_the_exact_miss(gm, rolls, clock, height):
    flight = gm(f"{WIDE}{rolls} --exact-miss --roll miss.impulse=11,7")
    assert (flight["miss_ls"], flight["miss_clock"], flight["miss_height_ls"]) == (
        220,
        clock,
        height,
    )


def test_six_and_twelve_are_redrawn_for_the_height(gm):
    flight = gm(
        f"{WIDE}2 --exact-miss --roll miss.toggle=yes --roll miss.clock=3,6,12,8 --roll miss.impulse=11,7"
    )
    assert flight["miss_height_ls"] == -140


def stand_in(gm):
    return [
        [word.strip() for word in card.split(",")]
        for card in gm("rules show imperfect.deck")["value"]
    ]


def test_the_stand_in_deck_is_as_even_as_it_goes(gm):
    impulses, toggles, clocks, breakdowns = zip(*stand_in(gm), strict=True)
    assert sorted(map(int, impulses)) == list(range(54))
    assert Counter(toggles) == {"yes": 27, "no": 27}
    assert (len({*clocks}), {*Counter(clocks).values()}) == (12, {4, 5})
    assert (len({*breakdowns}), {*Counter(breakdowns).values()}) == (20, {2, 3})
    assert gm("rules show imperfect.deck")["origin"] == "ours"


SMALL_DECK = "imperfect:\n  deck:\n" + "".join(f"    - {n}, no, 3, {10 + n}\n" for n in range(6))


def test_a_deck_can_be_replaced_and_is_drawn_without_replacement(gm):
    gm.begin(TACHYON)
    gm.write("house-rules.yaml", SMALL_DECK)
    pairs = set()
    for seed in range(150):
        flight = gm(f"jump 9ly --dry-run --roll course=5 --roll pilot=2 --seed {seed}")
        pairs.add((flight["rolls"][2]["value"] - 10, flight["miss_ls"] // 20))
    assert pairs == set(itertools.permutations(range(6), 2))
    gm.write("house-rules.yaml", SMALL_DECK.replace("5, no", "4, no"))
    assert "two cards have the impulse 4" in gm.rejects("status")


def test_exact_odds_agree_with_counting_the_cards(gm):
    cards = [(int(card[0]), int(card[3])) for card in stand_in(gm)]
    pilot_fails, passes = 1 - pool_chance(3, 8, 9), pool_chance(3, 8, 7)
    low = [impulse for impulse, breakdown in cards if breakdown <= 4]
    reached = pilot_fails * Fraction(len(low), 54) ** 2
    easy_course = "--rule imperfect.routes.smuggler.course=2 --skill 40"
    odds = gm(f"odds 100ly {TACHYON} --route smuggler --breakdown 4 {easy_course}")
    assert odds["method"] == "exact"
    assert odds["outcomes"]["breakdown"] == approx(reached * (1 - passes), rel=1e-6)
    assert odds["outcomes"]["cold-shutdown"] == approx(reached * passes / len(low), rel=1e-6)


@pytest.fixture
def reach(gm):
    gm.begin("--from imperfect")
    return gm


def test_the_chart_gives_the_route_and_the_sheet_the_crew(reach):
    plot = reach("plot 'Port Solace'")
    assert [leg["route"] for leg in plot["legs"]] == ["freeway", "lane"]
    assert reach("plot 'Port Solace' --by time")["route"] == "smuggler"
    assert "4D8" in reach.screen("plot Meridian --full")


def test_the_sample_plays_through_a_mishap_to_arrival(reach):
    cards = "--roll pilot.breakdown=1 --roll lost.breakdown=3 --roll lost.impulse=4"
    lost = reach(f"jump Meridian --roll course=2 --roll pilot=2 {cards} --roll lost.rise=100")
    assert (lost["outcome"], lost["lost_distance"]) == ("lost", 60)
    assert reach("plot Concord --by distance")["distance"] == approx(60, abs=0.1)
    assert reach("status --players")["location"] == "lost in space"
    assert reach("continue --roll course=9,9 --roll pilot=13,13")["location"] == "Meridian"


def test_a_breakdown_stays_until_mended_unless_there_are_auxiliaries(reach):
    cards = "--roll pilot.breakdown=1 --roll lost.breakdown=1 --roll catastrophe=failure"
    assert reach(f"misjump Meridian {cards}")["location"] == "Concord"
    assert "warp drive is broken" in reach.barred("continue")
    assert reach("plot 10ly --auxiliaries")["travel_hours"] == approx(24 / 0.05)


def test_a_result_may_be_a_card_that_no_die_could_show(gm):
    assert gm(f"jump 100ly {TACHYON} --roll course=8 --roll pilot=16")["outcome"] == "arrived"


def test_a_breakdown_number_is_shown_as_it_is_with_its_parts(gm):
    rolls = "--roll course=3 --roll pilot=2 --roll pilot.breakdown=6"
    said = gm.says(f"jump 100ly {TACHYON} --damage 2 {rolls}")
    assert "6 against 5, success" in said
    assert "5 (1 for the drive, 2 for damage and 2 for the course)" in said


def test_a_rules_text_shows_a_fraction_as_a_percentage(gm):
    show = "rules show imperfect.plotting"
    assert "takes off 25% of the time" in gm.says(show)
    assert "takes off 10% of the time" in gm.says(f"{show} --rule imperfect.plotting.discount=0.1")


def test_every_card_is_asked_for(gm):
    ran = gm.run(f"jump 100ly {TACHYON} --ask", "2\n2\n1\n3\n0\n")
    assert "Read a card's breakdown and type the number alone. You need more than 4" in ran.err
    assert "The card for being lost (impulse)" in ran.err
    assert ran.out.splitlines()[1].startswith("Cold shutdown")


def test_no_rush_is_offered_that_costs_nothing(gm):
    chances = [way["chance"] for way in gm(f"plot 500ly {TACHYON}")["options"]]
    assert chances == sorted(set(chances), reverse=True)
