"""What can happen in Star Frontiers, and how it is told."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gmtravel.campaign.conditions import in_words
from gmtravel.campaign.events import Answer, GameEvent, Span
from gmtravel.common.blocks import Block, Facts, Grid, Line, Row, verdict
from gmtravel.common.wording import counted, listed, number, percent
from gmtravel.travel.context import ARRIVED, Outcome

MISJUMP = Outcome("misjump")
NO_JUMP = Outcome("no-jump", "The circuit failed to jump", disaster=False)
OUTCOMES = (ARRIVED, MISJUMP, NO_JUMP)
MOST_NAMED = 12


# A leg.


class VoidTiming(GameEvent, saved_as="timing"):
    to_void: float
    pace: int
    plotted: float
    whole_plot: float
    braking: float
    brake: int
    explains = True
    says = (
        "{to_void:span} to the Void at pace {pace}, with {plotted:number} of {whole_plot:number} "
        "hours plotted; then {braking:span} braking at ADF {brake}."
    )


class Thrusted(GameEvent):
    pace: int
    brake: int
    top_speed: float
    mechanics = True
    routine = True
    says = "No Void: ADF {pace} up to {top_speed:number} hexes a turn, then ADF {brake} to brake."


class BrokeDown(GameEvent):
    scene = "breakdown"
    says, tone = "The ship has a breakdown! The referee decides what breaks.", "bad"


class OverhaulDue(GameEvent):
    scene = "overhaul"
    says = "An overhaul is due before the next jump. After this leg, `service` does it."
    tone = "warn"


class TooLittlePlot(GameEvent):
    says, tone = "Too little of the jump was plotted, so it had no chance.", "bad"


class CircuitBurnedOut(GameEvent):
    says, tone = "The jury-rigged circuit has burned out.", "warn"


class RouteCharted(GameEvent):
    says, tone = "The new route is charted, in this direction.", "good"


# A transit.


class InTheVoid(GameEvent):
    seconds: float = 0  # none, for a transit that is rolled by itself
    sight: str = ""
    routine = True

    def words(self, span: Span) -> Iterator[Block]:
        if self.seconds:
            yield Line(f"{span(self.seconds / 3600)} in the Void.")
        if self.sight:
            yield Line(self.sight, "quiet")


class StarSpinners(GameEvent):
    hours: float
    effect: str
    mechanics = True
    routine = True
    says = "Star spinners (dizziness): {effect} for {hours:span}."


class NoFreezeField(GameEvent):
    people: tuple[str, ...]

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"No freeze field is left for {listed(self.people, most=6)}.", "warn")


class Malfunction(NamedTuple):
    kind: str
    programs: tuple[str, ...] = ()
    robots: int = 0


class Malfunctioned(GameEvent):
    fault: Malfunction
    scene = "malfunction"

    def words(self, span: Span) -> Iterator[Block]:
        said = "A minor device malfunctions. The referee chooses which."
        if self.fault.programs:
            said = f"Damaged programs: {listed(map(in_words, self.fault.programs))}."
        elif self.fault.robots:
            said = f"Malfunction in {counted(self.fault.robots, 'robot')}, by the usual rules."
        yield Line(said, "warn")


class Save(NamedTuple):
    """One person's save against Void sickness, and its result."""

    name: str
    race: str
    target: int | None  # None in a freeze field
    saved: bool = True
    symptom: str | None = None


class Saves(Answer):
    crew: Sequence[Save]
    summary: Mapping[str, int]
    machinery: Malfunction | None
    logged = False


class Crossed(GameEvent):
    saves: Saves
    breakdown: bool
    breakdown_chance: float
    logged = False

    def facts(self) -> Facts:
        transit = {**self.saves.facts(), "breakdown": self.breakdown}
        return {"transits": [transit], "breakdown_chance": self.breakdown_chance}


class SicknessRolled(GameEvent):
    aboard: int
    ill: int

    def words(self, span: Span) -> Iterator[Block]:
        none = f"Void sickness: none, among {counted(self.aboard, 'person', 'people')}."
        some = f"Void sickness: {self.ill:,} of {self.aboard:,} fall ill."
        yield verdict(not self.ill, none, some)


class Spared(GameEvent):
    frozen: bool
    count: int
    people: tuple[str, ...]  # unless they are many

    def words(self, span: Span) -> Iterator[Block]:
        who = listed(self.people) or number(self.count)
        yield Line(f"{'In freeze fields' if self.frozen else 'Well'}: {who}.")


class SaveChance(NamedTuple):
    name: str
    race: str
    precaution: str
    target: int | None
    chance: float


class SicknessOdds(Answer):
    crew: Sequence[SaveChance]
    expected_ill: float

    def words(self, span: Span) -> Iterator[Block]:
        alike: dict[tuple[str, ...], list[str]] = {}
        for name, race, precaution, target, chance in self.crew:
            cells = (race, precaution.replace("none", ""), str(target or ""), percent(chance))
            alike.setdefault(cells, []).append(name)
        rows = [Row((listed(names, most=3), *cells)) for cells, names in alike.items()]
        expected = number(round(self.expected_ill, 1))
        yield Line(f"Of {len(self.crew):,}, about {expected} will fall ill.", "title")
        yield Line()
        yield Grid(("Who", "Race", "Precaution", "Target>", "Stays well>"), rows[: 2 * MOST_NAMED])
        if rows[2 * MOST_NAMED :]:
            yield Line("Add --json to see everyone.", "quiet")


class DeathRolled(GameEvent):
    person: str
    condition: str
    died: bool

    def words(self, span: Span) -> Iterator[Block]:
        ill = in_words(self.condition)
        lives = f"{self.person} survives the death roll, and comes through the worst of the {ill}."
        yield verdict(not self.died, lives, f"{self.person} dies of the {ill}.")


class CareGiven(Answer):
    person: str
    care: str
    condition: str
    treated: bool = True
    becomes: str = ""
    only_safe: bool = False  # the treatment prevents death, and cures nothing
    needless: bool = False  # there was no death roll to prevent

    def words(self, span: Span) -> Iterator[Block]:
        ill, care = in_words(self.condition), in_words(self.care)
        helped = f"With {care}, {self.person} is over the {ill}."
        if self.becomes:
            helped = f"With {care}, {self.person} goes from {ill} to {in_words(self.becomes)}."
        elif self.needless:
            helped = f"{self.person} faces no death roll, so {care} changes nothing."
        elif self.only_safe:
            helped = f"With {care}, {self.person} no longer faces a death roll."
        if self.only_safe:
            helped += f" The {ill} must run its course."
        yield verdict(self.treated, helped, f"{self.person} will not be reasoned with yet.")


class Readied(Answer):
    """A person has had the first step of a two-step treatment."""

    person: str
    care: str
    condition: str
    state: str
    then: str

    def words(self, span: Span) -> Iterator[Block]:
        follows = f"For the {in_words(self.condition)}, {in_words(self.then)} must follow."
        yield Line(f"{self.person} is {in_words(self.state)}. {follows}", "good")


class CareAssured(GameEvent):
    mechanics = True
    says, tone = "This treatment always works at once. That is our ruling.", "quiet"


class TalkedTo(GameEvent):
    talker: str
    score: str
    modifier: int
    target: int
    thrown: int | None
    mechanics = True

    def words(self, span: Span) -> Iterator[Block]:
        rolled = "" if self.thrown is None else f", and rolls {self.thrown}"
        needs = f"{self.target} or less ({self.score} {self.modifier:+})"
        yield Line(f"{self.talker} talks to them: needs {needs}{rolled}.")
        yield Line("The patient must be subdued first. Play that at the table.", "quiet")


# The sub-rules.


class Fare(Answer):
    cost: float
    ticket: str
    distance: float
    hours: float
    says, tone = "{cost:number} Cr, {ticket}: {distance:number} ly in {hours:span}.", "title"


class Searched(Answer):
    outcome: str
    found: bool
    chance: float
    hours: float
    place: str = ""  # if it is a system; a `Located` event tells of empty space

    def words(self, span: Span) -> Iterator[Block]:
        after, where = f"After {span(self.hours)}, the ship", f" Its position is: {self.place}."
        lost = f"{after} is still lost. To try again, type `frontier locate`."
        found = f"{after} is no longer lost.{where if self.place else ''}"
        yield verdict(self.found, found, lost)


class CircuitPriced(Answer):
    cost: float
    guarantee: int
    per_jump: float
    window_kmh: float
    sensor_percent: float

    def words(self, span: Span) -> Iterator[Block]:
        jumps = counted(self.guarantee, "jump")
        yield Line(f"A new circuit costs {number(self.cost)} Cr, guaranteed for {jumps}.", "title")
        yield Line(f"Salvage costs {number(self.per_jump)} Cr for each jump thought to be left.")
        yield Line(f"The field works within {number(self.window_kmh)} km/h above jump speed.")
        farther = f"{number(self.sensor_percent)}% farther off"
        yield Line(f"If it is raised at a lower speed, sensors see the ship {farther}.")
        yield Line("To fit a circuit, add --new or --salvage N.", "quiet")


class CircuitFitted(Answer):
    cost: float
    estimate: int | None

    def words(self, span: Span) -> Iterator[Block]:
        kind = "new circuit"
        if self.estimate:
            kind = f"salvaged circuit, with about {counted(self.estimate, 'jump')} left,"
        yield Line(f"A {kind} is fitted for {number(self.cost)} Cr.", "title")


class CircuitLife(Answer):
    life: int

    def words(self, span: Span) -> Iterator[Block]:
        yield Line(f"Secretly, it is good for {counted(self.life, 'jump')}.", "quiet")


class Rigged(Answer):
    rigged: bool
    chance: float
    fields: int

    def words(self, span: Span) -> Iterator[Block]:
        holds = "The jury rig holds: it is good for one jump."
        yield verdict(self.rigged, holds, "The jury rig fails.")
        chance = percent(self.chance)
        yield Line(f"The chance was {chance}. {self.fields} freeze fields are used up.")


class ProgramsRepaired(Answer):
    tried: tuple[str, ...]
    mended: tuple[str, ...]
    chance: float

    def words(self, span: Span) -> Iterator[Block]:
        for name in self.tried:
            program = f"The {in_words(name)} program"
            mended = name in self.mended
            yield verdict(mended, f"{program} works again.", f"{program} is still damaged.")
