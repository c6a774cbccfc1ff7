"""What `plot` needs from the Void's rules: what is barred, the ways to fly, and the notes."""

from collections.abc import Iterator, Sequence

from gmtravel.charts.places import Leg
from gmtravel.common.report import Line, Report
from gmtravel.common.wording import number, percent
from gmtravel.systems.frontier import navigation, timing
from gmtravel.systems.frontier.hazards import points_for, typed_peril
from gmtravel.systems.frontier.navigation import VoidTrip, how_flown
from gmtravel.systems.frontier.rules import FrontierRules
from gmtravel.systems.frontier.settings import VoidSettings
from gmtravel.systems.frontier.transit import precaution_bars
from gmtravel.travel.trip import Way


def bars(rules: FrontierRules, trip: VoidTrip, legs: Sequence[Leg]) -> Iterator[str]:
    ship = trip.settings
    for text in ship.hazard:  # a mistyped one is an error even where no roll would use it
        typed_peril(rules, text)
    yield from _hurry_bars(rules, ship)
    full_plot = timing.full_plot_hours(rules, min(leg.distance for leg in legs))
    if ship.hours is not None and ship.hours > full_plot + 1e-9:
        yield f"The whole plot takes only {number(full_plot)} hours, so --hours can be no more."
    if ship.circuit == "gone":
        yield "The ship has no jump circuit: see `frontier circuit` and `frontier rig`."
    elif ship.circuit == "rigged" and len(legs) > 1:
        yield "A jury-rigged circuit is good for one jump. Go to the next stop only."
    if ship.field_damaged:
        yield "The transit field is damaged. Once it is repaired: `set field-damaged no`."
    yield from precaution_bars(trip.ship)


def most_brake(rules: FrontierRules, ship: VoidSettings) -> int:
    return rules.most_brake.sathar if ship.sathar else rules.most_brake.crew


def _hurry_bars(rules: FrontierRules, ship: VoidSettings) -> Iterator[str]:
    if ship.pace > rules.most_pace:
        yield f"No crew can stand a pace above ADF {rules.most_pace}."
    if ship.brake and ship.brake > most_brake(rules, ship):
        yield f"This crew cannot stand braking above ADF {most_brake(rules, ship)}."
    if ship.brake and ship.brake < ship.pace:
        yield f"Braking cannot be gentler than the pace, ADF {ship.pace}."
    if (factor := max(ship.pace, ship.brake or 1)) == 1:
        return
    if ship.ion:
        yield "Anything above ADF 1 needs atomic engines, and these are ion."
    if factor > ship.adf:
        yield f"The ship can make only ADF {ship.adf}."
    if ship.hull_damage:
        yield "With hull damage, the ship must keep to ADF 1."
    if ship.service == "corporate":
        yield "Corporate ships never hurry, express liners aside."
    if ship.service == "military" and not ship.emergency:
        yield "Military ships hurry only in an --emergency."


def ways(rules: FrontierRules, trip: VoidTrip) -> Iterator[Way]:
    steady = {"pace": 1, "brake": None, "hours": None, "escape": False}
    yield Way("Steady", steady)
    for brake in range(2, min(most_brake(rules, trip.settings), 20) + 1):
        yield Way("Brake hard", {**steady, "brake": brake})
    for pace in range(2, rules.most_pace + 1):
        yield Way("Hurry", {**steady, "pace": pace})
    yield Way("Smoke it", {**steady, "escape": True})


def describe(rules: FrontierRules, trip: VoidTrip, legs: Sequence[Leg]) -> Report:
    spared = 1.0
    for index, leg in enumerate(legs):
        flying = how_flown(
            rules, trip._replace(progress=trip.progress._replace(first=not index)), leg
        )
        phases = timing.phases(rules, leg.distance, flying)
        spared *= 1 - timing.breakdown_percent(rules, trip.settings, flying, phases) / 100
    breakdown = round(1 - spared, 12)
    lines = list(_notes(rules, trip, legs))
    if breakdown > 0:
        lines.append(Line(f"Chance of a breakdown: {percent(breakdown)}."))
    return Report(lines, {"breakdown_chance": breakdown})


def _notes(rules: FrontierRules, trip: VoidTrip, legs: Sequence[Leg]) -> Iterator[Line]:
    first = legs[0]
    crew = navigation.astrogators(rules, trip)
    plotted = timing.phases(rules, first.distance, how_flown(rules, trip, first)).plotted
    whole = timing.full_plot_hours(rules, first.distance)
    who = "Astrogators in shifts" if len(crew.levels) > 1 else crew.name or "Astrogator"
    yield Line(
        f"{who} (level {number(crew.level)}): {number(plotted)} of {number(whole)} hours of plot"
        f"{' for the first leg' if len(legs) > 1 else ''}."
    )
    if crew.hired:
        yield Line("Nobody on the sheet has Astrogation, so a hired hand plots.", "warn")
    if navigation.too_little_plot(rules, first, plotted):
        yield Line("That is too little plot for any chance: the ship will misjump.", "bad")
    if new := sum(navigation.is_new_route(trip, leg) for leg in legs):
        which = "This is a new route" if len(legs) == 1 else f"New routes: {new} of the legs"
        yield Line(f"{which}, with a roll of its own.", "warn")
    if trip.settings.circuit_is_worn:
        yield Line("The jump circuit is worn out.", "bad")
    for peril in dict.fromkeys(peril for leg in legs for peril in leg.perils):
        if points_for(rules, peril) is None:
            yield Line(f"The rules give no figure for {peril.kind} ({peril.exposure}).", "quiet")
