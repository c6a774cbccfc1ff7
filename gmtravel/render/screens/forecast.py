"""The screens of `plot`, `odds`, `intercept` and `news`."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from gmtravel import results
from gmtravel.campaign.calendars import Calendar, without_time
from gmtravel.charts.places import Route
from gmtravel.common.blocks import Block, Grid, Line, Row, Tone, bar
from gmtravel.common.money import in_currency
from gmtravel.common.wording import counted, listed, number, percent, sentence, typed
from gmtravel.render import money
from gmtravel.render.fitting import narrowed
from gmtravel.render.rolls import origin_in_words
from gmtravel.render.screens import body, on_one_screen
from gmtravel.render.screens.play import stand_in_lines
from gmtravel.travel.context import ARRIVED
from gmtravel.travel.plans import Compared, Plan

_HOPELESS = 0.01
_SAME = 5e-4  # two chances this close look the same on screen
_WIDE = 80
_MOST_OTHERS = 5
_MOST_NAMED = 10  # of a route's stops
_MOST_ROWS = 40
_STOPS_IN_A_ROW = 10


def _title(plan: Plan) -> str:
    start, goal = plan.route.start, plan.route.stops[-1]
    if goal.leg.unit == "au":
        return f"{plan.distance}, within the system"
    ends = "" if goal.leg.bare else f"{start.name} to {goal.place.name}: "
    return f"{ends}{plan.distance} in {counted(plan.jumps, 'jump')}"


@body.register
def _plot(plot: results.Plot) -> Sequence[Block]:
    return on_one_screen(plot, _versions(plot))


def _versions(plot: results.Plot) -> Iterator[list[Block]]:
    """Give ever shorter screens. The notes go first, then the ways to fly, and the legs last."""
    columns = plot._size[0] if plot._size else _WIDE
    notes = [*stand_in_lines(plot.stand_ins), *_fuel(plot), *_dangers(plot), *money.budget(plot)]
    legs = [narrowed(grid, columns, "Time>", "Distance>", "Hex") for grid in _legs(plot)]
    ways, others = list(_ways(plot, columns)), _alternatives(plot)
    headline = list(_headline(plot))
    passed = listed((stop.place.name for stop in plot._plan.route.stops[:-1]), most=_MOST_NAMED)
    by_way_of = [Line(f"By way of {passed}.")] if plot._plan.route.stops[1:] else []

    def notes_without(*tones: Tone) -> list[Block]:
        return [*(each for each in plot._notes if getattr(each, "tone", "") not in tones), *notes]

    if not plot._size:
        yield _spaced(headline, legs, ways, notes_without(), [others], _how_to_fly(plot, ""))
    chief, urgent = notes_without("quiet"), notes_without("quiet", "plain")
    few = [others._replace(rows=others.rows[:_MOST_OTHERS])]
    ending = _how_to_fly(plot, " (add --full to `plot` for more details)")
    yield _spaced(headline, legs, ways, chief, few, ending)
    for route in (legs, by_way_of):
        yield _spaced(headline, route, ways, urgent, few, ending)
        yield [*headline, *_spaced(route, ways, [*urgent, *few, *ending])]
        yield [*headline, *route, *ways, *urgent, *few, *ending]
        brief = _how_to_fly(plot, " (add --full to `plot` for other ways)") if ways else ending
        yield _spaced(headline, route, urgent, few, brief)
    yield _spaced([*headline, *by_way_of], urgent[:_MOST_OTHERS], few, brief)


def _spaced(*sections: Sequence[Block]) -> list[Block]:
    return [block for section in sections for block in (*section, Line())]


def _how_to_fly(plot: results.Plot, hint: str) -> list[Block]:
    start, command = plot._plan.route.start.name, typed(*plot._command)
    if plot._after_this_leg:
        return [Line(f"The ship must finish its present leg first. Then: `{command}`.")]
    said = f"The ship is not at {start}. To fly it from there" if plot._away else "To fly it"
    return [Line(f"{said}{hint}:", "quiet"), Line(command, "command")]


def _headline(plot: results.Plot) -> Iterator[Line]:
    span, steady = plot._calendar.span, plot.typical_arrival in (None, plot.arrival)
    yield Line(f"{_title(plot._plan)}, {'about ' * (not steady)}{span(plot.hours)}", "title")
    if plot.chance == 1 and steady:
        yield Line(f"Arrives {plot.arrival}. No navigation roll can fail.")
    elif plot.gets_there is None or plot.disaster is None:
        yield Line(f"Arrives {plot.arrival} if no navigation roll fails: {percent(plot.chance)}.")
    else:
        tone: Tone = "bad" if plot.gets_there < _HOPELESS else "plain"
        yield Line(_chances(plot, plot.gets_there, plot.disaster), tone)
        if not steady and plot.gets_there - plot.chance >= _SAME:
            yield Line(f"Expect it about {plot.typical_arrival}, or {plot.arrival} with no mishap.")
        elif not steady:
            yield Line(f"It is as likely to arrive before {plot.typical_arrival} as after.")
    if plot.on_time is not None and plot.on_time < (plot.gets_there or 0) - _SAME:
        chance = f"about {plot.on_time:.0%}" if plot.on_time >= _HOPELESS else "under 1%"
        yield Line(f"The chance of arriving in time is {chance}.", "warn")
    yield from _crew_risk(plot.crew_risk)


def _chances(plot: results.Plot, gets_there: float, disaster: float) -> str:
    """Say how likely the ship is to arrive, and what happens if it does not."""
    said = f"Chance of arriving: {'about ' * plot._sampled}{percent(gets_there)}"
    if plot.typical_arrival == plot.arrival:
        said += f", on {plot.arrival}"
    if gets_there - plot.chance >= _SAME:
        said += f" ({percent(plot.chance)} with no mishap on the way)"
    risks = []
    if disaster:
        kinds = listed((each.replace("-", " ") for each in plot._disasters), "or")
        risks.append(f"{sentence(kinds)}: {percent(disaster)}.")
    if (short := 1 - gets_there - disaster) >= _SAME:
        risks.append(f"Stops short, but safely: {percent(short)}.")
    return " ".join((f"{said}.", *risks))


def _crew_risk(chance: float) -> Iterator[Line]:
    if chance:
        risk = "sickness leaves nobody fit to plot a later leg"
        yield Line(f"Chance that {risk}: {percent(chance)}.", "warn")


def _chance_heading(plot: results.Plot) -> str:
    """Head the chance that no roll fails. A ship may still arrive after a failed roll."""
    same = plot.gets_there is None or abs(plot.gets_there - plot.chance) < _SAME
    return "Success>" if same else "No mishap>"


def _legs(plot: results.Plot) -> Iterator[Grid]:
    """Make the table of legs. On a very long route, each row covers several stops."""
    calendar, stops = plot._calendar, plot._plan.route.stops
    by_stop = groupby(plot._plan.runs, lambda run: run.stop)
    hop_counts = (sum(run.repeats for run in runs) for _, runs in by_stop)
    ends = [plot.legs[count - 1] for count in accumulate(hop_counts)]
    if len(stops) == 1 and not any(each.flags or each.hex for each in plot.legs):
        return
    size = 1 if len(stops) <= _MOST_ROWS else _STOPS_IN_A_ROW
    rows, clock = [], plot._departs
    for row, runs in groupby(plot._plan.runs, lambda run: run.stop // size):
        *passed, last = stops[row * size : (row + 1) * size]
        *_, end = legs = ends[row * size : (row + 1) * size]
        part = Plan(Route(last.place, (*passed, last._replace(layover_hours=0))), list(runs))
        clock += part.hours
        cells = {
            "Distance>" if size == 1 else "Length>": str(part.distance),
            "Time>": calendar.span(part.hours),
            "Arrives": calendar.date(clock),
            _chance_heading(plot): percent(part.chance),
        }
        if size == 1:
            hops = f"{part.jumps} hops" if part.jumps > 1 else ""
            where = {"Leg to": _with(end.to, end.zone), "Hex": end.hex}
            port = {"Port": end.hex and end.port}
            notes = {"Refuel": end.refuel, "": _joined(hops, end.flags, _lane(end))}
            rows.append({**where, **port, **cells, **notes})
        else:
            rows.append({"Legs to": ", ".join(map(_in_brief, legs)), **cells})
        clock += last.layover_hours
    columns = [name for name in rows[0] if any(each[name] for each in rows)]
    if {"Hex", "Refuel"} <= {*columns}:  # there is no room, and the dates show the time
        columns.remove("Time>")
    yield Grid(columns, [Row([each[name] or "" for name in columns]) for each in rows])


def _joined(*notes: str | None) -> str:
    return ", ".join(filter(None, notes))


def _with(name: str, *notes: str | None) -> str:
    return f"{name} ({said})" if (said := _joined(*notes)) else name


def _in_brief(leg: results.PlannedLeg) -> str:
    """Name the end of a leg, with its hex, the class of its starport, and the like."""
    hex_and_port = f"{leg.hex} {leg.port or ''}".strip() if leg.hex else ""
    return _with(leg.to, hex_and_port, leg.zone, _lane(leg), leg.refuel)


def _lane(leg: results.PlannedLeg) -> str | None:
    return leg.lane if leg.lane != "charted" else None


def _dangers(plot: results.Plot) -> Iterator[Line]:
    """Warn of the travel zones on a route, and then of its hazards."""
    detours = {each.zone: each for each in plot.detours}
    for zone in ("red", "amber"):
        if names := list(dict.fromkeys(leg.to for leg in plot.legs if leg.zone == zone)):
            said = f"{zone.title()} zone: {listed(names, most=4)}."
            if detour := detours.get(zone):
                said += f" {_way_round(detour, plot._calendar)}"
            elif len(plot.legs) > _MOST_ROWS and "--avoid-zone" not in plot._command:
                said += f" --avoid-zone {zone} looks for a way round."
            yield Line(said, "warn")
    for stop in plot._plan.route.stops:
        met = [f"{p.kind} ({p.exposure}{', secret' if p.secret else ''})" for p in stop.leg.perils]
        if met:
            yield Line(f"Hazards on the leg to {stop.place.name}: {listed(met)}.", "warn")


def _way_round(detour: results.Detour, calendar: Calendar) -> str:
    jumps, hours = detour.extra_jumps, detour.extra_hours
    if jumps is None or hours is None:
        return "There is no way round."
    count = f"{abs(jumps)} {'more' if jumps > 0 else 'fewer'} jump{'s' * (abs(jumps) > 1)}"
    time = f"{calendar.span(abs(hours))} {'longer' if hours > 0 else 'less'}"
    costs = [count] * bool(jumps) + [time] * bool(hours) or ["no longer"]
    return f"Going round takes {listed(costs)}: --avoid-zone {detour.zone}."


def _ways(plot: results.Plot, columns: int) -> Iterator[Block]:
    ways, span = [each._compared for each in plot.options], plot._calendar.span
    if len(ways) < 2:
        return
    refused = []
    if plot._size:
        refused = [each.flags or each.way.name for each in ways if each.barred and not each.asked]
        allowed = [each for each in ways if not each.barred]
        ways = [
            each
            for each in ways
            if each.asked or (not each.barred and _is_worth_a_row(each, allowed))
        ]
    reasons = list(dict.fromkeys(reason for way in ways for reason in way.barred))
    fuel = len({each.plan.fuel for each in ways}) > 1
    leads = any(each.plan.runs[0].estimate.lead_hours for each in ways)
    lead = f"{plot._lead_heading}>" if plot._lead_heading and leads else ""
    rows = []
    for way, flags, plan, barred, asked in ways:
        cells = (
            flags,
            span(plan.hours),
            without_time(plot._calendar.date(plot._departs - plan.wait + plan.hours)),
            span(plan.runs[0].estimate.lead_hours) if lead else "",
            _chance_or_no(plan.chance, barred, reasons),
            number(plan.fuel) if fuel else "",
        )
        rows.append(_way_row(way.name, cells, asked=asked, barred=bool(barred)))
    headings = ("  Way to fly", "Add this", "Time>", "Arrives", lead, _chance_heading(plot))
    if rows[1:] or reasons:
        yield narrowed(Grid((*headings, "Fuel>" * fuel), rows), columns, "Arrives", "Fuel>")
    yield from (Line(f"({mark}) {reason}", "warn") for mark, reason in enumerate(reasons, 1))
    if refused:
        yield Line(f"Not allowed here: {listed(refused, most=3)}. --full says why.", "quiet")


def _way_row(name: str, cells: Sequence[str], *, asked: bool, barred: bool) -> Row:
    if asked:
        return Row((f"> {name}", *cells), "title")
    return Row((f"  {name}", *cells), "quiet" if barred else "plain")


def _chance_or_no(chance: float, barred: Sequence[str], reasons: Sequence[str]) -> str:
    """Give a way's chance, or the numbers of the footnotes that say why it is not allowed."""
    marks = ",".join(str(reasons.index(reason) + 1) for reason in barred)
    return f"no ({marks})" if marks else percent(chance)


def _is_worth_a_row(way: Compared, allowed: Sequence[Compared]) -> bool:
    """Keep the plainest way, which comes first, and each way that no other beats."""
    return way is allowed[0] or not any(_beats(other, way) for other in allowed)


def _beats(one: Compared, other: Compared) -> bool:
    """Say whether one way to fly is better than another in some respect, and worse in none."""

    def costs(plan: Plan) -> list[float]:
        figures = (plan.hours, -plan.chance, plan.fuel, plan.runs[0].estimate.lead_hours)
        return [round(each, 6) for each in figures]

    ours, theirs = costs(one.plan), costs(other.plan)
    return ours != theirs and all(a <= b for a, b in zip(ours, theirs, strict=True))


def _fuel(plot: results.Plot) -> Iterator[Line]:
    price, aboard = plot.money.fuel_value, plot._fuel_aboard
    if plot.fuel:
        worth = f" (worth {in_currency(price, plot.money.currency)})" if price else ""
        held = "" if aboard is None else f", with {number(aboard)} aboard"
        yield Line(f"Fuel: {number(plot.fuel)} {plot._fuel_unit}{worth}{held}.")
    if dirty := [leg.to for leg in plot.legs if leg.unrefined]:
        legs = f"the leg{'s' * (len(dirty) > 1)} to {listed(dirty, most=4)}"
        which = "every leg" if len(dirty) == len(plot.legs) else legs
        yield Line(f"The tank holds unrefined fuel on {which}.", "warn")
    if plot.layover_hours:
        yield Line(f"The time includes {plot._calendar.span(plot.layover_hours)} at the stops.")


def _alternatives(plot: results.Plot) -> Grid:
    rows = []
    for plan in (each._plan for each in plot.alternatives):
        stops = ", ".join(stop.place.name for stop in plan.route.stops[:-1]) or "direct"
        costs = (str(plan.distance), plot._calendar.span(plan.hours), percent(plan.chance))
        rows.append(Row((stops, str(plan.jumps), *costs)))
    return Grid(("Or by way of", "Jumps>", "Distance>", "Time>", "Success>"), rows)


@body.register
def _odds(odds: results.Odds) -> Sequence[Block]:
    return on_one_screen(odds, (list(_odds_blocks(odds, bars)) for bars in (True, False)))


def _odds_blocks(odds: results.Odds, histogram: bool) -> Iterator[Block]:
    mishaps = odds.gets_there > odds.outcomes[ARRIVED] + 1e-9
    names: dict[str, str] = {ARRIVED: "arrived, with no mishap"} if mishaps else {}
    rows = []
    for name, chance in odds.outcomes.items():
        if chance:
            cells = (names.get(name, name), percent(chance), bar(chance))
            rows.append(Row(cells, "good" if name == ARRIVED else "plain"))
    title = f"{_title(odds._plan)}: {percent(odds.gets_there)} to get there"
    title += "" if odds.on_time is None else f", {percent(odds.on_time)} in time"
    yield Line(f"{title} if the crew stay fit" if odds.crew_risk else title, "title")
    yield from _crew_risk(odds.crew_risk)
    yield from (Line(), Grid(("Outcome", "Chance>", ""), rows), Line())
    timing = list(_timing(odds))
    yield from timing if histogram else timing[:1]
    if odds.samples:
        tries, margin = counted(odds.samples, "try", "tries"), f"{100 * odds.margin:.1f}"
        said = f"Sampled, from {tries}: each chance is within {margin} points, 19 times in 20."
    else:
        said = f"The chances are exact{'; the times are sampled' * odds._timed_by_sample}."
    yield from (*stand_in_lines(odds.stand_ins), Line(said, "quiet"))


def _timing(odds: results.Odds) -> Iterator[Block]:
    span, bands = odds._calendar.span, odds.histogram
    if odds.typical_hours is None or odds.bad_case_hours is None:
        yield Line("The ship has no real chance of getting there.", "bad")
    elif bands[0].low == bands[-1].high:
        yield Line(f"If it gets there, it always takes {span(bands[0].low)}.")
    else:
        typical, bad = span(odds.typical_hours), span(odds.bad_case_hours)
        yield Line(f"It typically takes {typical}; one time in ten, {bad} or more.")
        tallest = max(band.chance for band in bands)
        rows = [
            Row((span(low), span(high) * (high > low), percent(chance), bar(chance / tallest)))
            for low, high, chance in bands
        ]
        yield from (Line(), Grid(("From>", "To>", "Chance>", ""), rows), Line())


@body.register
def _intercept(found: results.Intercept) -> Iterator[Block]:
    def lead(hours: float | None) -> str:
        if not hours:
            return "together" if hours == 0 else "it is there"
        return f"{found._calendar.span(abs(hours))} {'ahead' if hours > 0 else 'behind'}"

    waits = ", if it stays there" * (found._stays and (found.lead_hours or 0) < 0)
    yield Line(f"{found.pursuer} can catch {found.quarry} at {found.location}{waits}", "title")
    chance = f"if no navigation roll fails: {percent(found.chance)}"
    odds = chance if found.chance < 1 else "for sure"
    yield from (Line(f"It arrives {found.arrival} ({lead(found.lead_hours)}), {odds}."), Line())
    reasons = list(dict.fromkeys(way.barred for way in found.options if way.barred))
    rows = []
    for way in found.options:
        success = _chance_or_no(way.chance, [way.barred] if way.barred else [], reasons)
        cells = (way.flags, way.location, lead(way.lead_hours), success)
        rows.append(_way_row(way.name, cells, asked=way._asked, barred=bool(way.barred)))
    if rows[1:]:
        yield Grid(("  Way to fly", "Option", "Meets at", "Lead>", "Success>"), rows)
    yield from (Line(f"({mark}) {reason}", "warn") for mark, reason in enumerate(reasons, 1))
    yield Line()
    if found._command:
        when = f", once {found.pursuer} has finished its current leg" * found._under_way
        yield Line(f"To fly it{when}:", "quiet")
        yield Line(typed(*found._command), "command")


@body.register
def _news(news: results.News) -> Iterator[Block]:
    span = news._calendar.span
    if news.hours is not None:
        yield Line(f"News from {news.from_} reaches {news.to} in {span(news.hours)}", "title")
        yield Line(f"Sent {news.sent}, it arrives {news.date}.")
    else:
        yield from (Line(f"News from {news.from_}, sent {news.sent}", "title"), Line())
        rows = [Row((each.name, span(each.hours), each.date)) for each in news.systems]
        yield from (Grid(("Reaches", "In>", "Date"), rows), Line())
        rows = [Row((each.name, each.place, span(each.hours), each.date)) for each in news.ships]
        yield from (Grid(("Ship", "Hears at", "In>", "Date"), rows), Line())
    if news.rule:
        by = f"The speed of news ({news.rule}) is"
    else:
        by = "The news travels by stock ship, which is"
    yield Line(f"{by} {origin_in_words(news.origin)}.", "quiet")
