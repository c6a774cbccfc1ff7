"""The types of the figures in `rules/hitchhiker/`."""

from typing import Annotated

from gmtravel.common.records import Amount, Counting, Keyword, Positive, Whole, WrittenRecord
from gmtravel.dice.formula import Formula, Rolled, using
from gmtravel.dice.tables import TextTable
from gmtravel.rulebook.book import Rules


class Checks(WrittenRecord):
    critical_success: Whole
    always_fails: Whole
    critical_miss: Counting
    least_skill: Whole


class Engine(WrittenRecord):
    cost: Amount
    mass: Amount
    size: Amount
    carries: Positive | None = None
    mw: Amount = 0
    mw_per_ton: Amount = 0
    mw_per_cy: Amount = 0


class Bistro(WrittenRecord):
    engine: Engine
    speed: Positive
    parsecs_per_penalty: Positive
    warmup_minutes: Positive
    most_warmup_bonus: Whole
    downtime_minutes: Rolled
    lands_within_au: Amount


class Improbable(WrittenRecord):
    engine: Engine
    speed: Positive
    parsecs_per_penalty: Positive
    computer_minutes: Amount
    hand_minutes: Amount
    scatter: Rolled
    repair_modifier: Whole


class ProbabilityHop(WrittenRecord):
    modifier: Whole
    wanted_by: Whole
    mwh_per_cy: Amount
    fitting: Positive


class Quarks(WrittenRecord):
    engine: Engine
    speed: Positive
    tons: Positive
    most_speed: Positive
    parsecs_per_penalty: Positive
    scatter: Rolled
    piloting_modifier: Whole
    fine_manoeuvres: Whole


class Hole(WrittenRecord):
    cost: Amount
    size: Positive
    speed: Positive
    most_speed: Positive
    scatter: Annotated[Formula, using("missed")]
    unpowered_modifier: Whole


class Smef(WrittenRecord):
    target: Whole
    damage: dict[Keyword, Whole]
    low_skill: Whole
    high_skill: Whole
    cy_per_damage_roll: Positive


class Flares(WrittenRecord):
    engine: Engine
    speed: Positive
    range: Positive
    wait_minutes: Rolled
    classes: str
    easiest: str
    scatter: Rolled


class Hyperspace(WrittenRecord):
    engine: Engine
    tons: Positive
    setup_minutes: Amount
    hours_per_penalty: Positive
    scatter: Annotated[Formula, using("engines")]
    mwh_per_ton_parsec: Amount
    clear_of_star_au: Amount
    clear_of_planet_au: Amount


class Express(WrittenRecord):
    faster: Positive
    toll: Amount
    station_every: Positive


class HyperspaceSickness(WrittenRecord):
    curled: Whole
    fatigue: Rolled
    injury: Rolled
    injured_by: Counting
    minutes_per_fatigue: Amount


class Crystal(WrittenRecord):
    engine: Engine
    speed: Positive
    gravities: Positive
    astray_hours: Rolled
    astray_minutes: Rolled


class News(WrittenRecord):
    engine: Engine
    speed: Rolled
    setback: Rolled
    critical_setback: Rolled
    odious_points: Counting
    reactions: Whole
    fine_manoeuvres: Whole
    patience_days: Counting


class HitchhikerRules(Rules):
    section = "hitchhiker"

    checks: Checks
    stock_skill: Whole
    carousing_default: Whole
    bistromathic: Bistro
    improbability: Improbable
    probability_hop: ProbabilityHop
    quark: Quarks
    black_hole: Hole
    smef: Smef
    flare: Flares
    hyperdrive: Hyperspace
    express: Express
    hyperspace_sickness: HyperspaceSickness
    charm: Crystal
    bad_news: News

    places: TextTable
    dimensions: TextTable
    oddities: TextTable
    misfortunes: TextTable
    gifts: TextTable
    unproofed: TextTable
