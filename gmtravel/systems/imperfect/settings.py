"""A tachyon ship's build and state, and the ways that it can be flown."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from gmtravel.campaign.ship import Settings
from gmtravel.charts.places import Place
from gmtravel.common.errors import BadInput
from gmtravel.common.names import match, slug
from gmtravel.common.options import About, Option, Secret, length_in
from gmtravel.common.quantities import parse_distance, parse_number
from gmtravel.common.records import Commas, Keyword, Positive
from gmtravel.dice.checks import Modifier, working
from gmtravel.systems.imperfect.rules import Die, ImperfectRules, Skill

UpToThree = Annotated[int, Field(ge=0, le=3)]
Small = Annotated[int, Field(ge=0, le=100)]
LightYears = Annotated[Positive, length_in("ly")]


class Trace(NamedTuple):
    """The signature that a jump leaves behind."""

    origin: Place
    clock: float
    ends_at: Place
    light_years: float
    hours: float
    signature: int
    lost: bool = False


class Scanned(NamedTuple):
    quarry: str
    clock: float  # of the jump whose signature it was
    bumps: int


class Course(NamedTuple):
    """A ready-made course. A course with no route can be used on any leg."""

    name: str
    rating: float
    route: str = ""
    light_years: float = math.inf

    @classmethod
    def read(cls, written: str) -> "Course":
        name, _, figures = written.rpartition("=")
        rating, *scope = figures.split(maxsplit=2) or ["0"]
        if not name.strip() or len(scope) == 1 or parse_number(rating) <= 0:
            raise BadInput(
                f"'{written}' is not a course. Give a name, a rating above 0 and, if you like, "
                "a route and a length: Deneb run=1.5, or Deneb run=1.5 freeway 500ly."
            )
        course = cls(name.strip(), parse_number(rating))
        if not scope:
            return course
        return course._replace(route=slug(scope[0]), light_years=parse_distance(scope[1]).to("ly"))

    def __str__(self) -> str:
        scope = f" {self.route} {self.light_years:.12g}ly"
        return f"{self.name}={self.rating:g}{scope * bool(self.route)}"


KeptCourse = Annotated[str, AfterValidator(lambda written: str(Course.read(written)))]


class TachyonSettings(Settings):
    route: Annotated[
        Keyword, Option("The route: freeway, lane, backroad or smuggler.", "KIND", once=True)
    ] = ""
    skill: Annotated[Skill | None, Option("The astrogator's skill.", "N")] = None
    pilot: Annotated[Skill | None, Option("The pilot's skill.", "N")] = None
    die: Annotated[Die | None, Option("The size of the crew's trait dice.", "SIDES")] = None
    computer: Annotated[Small, Option("The MultiComp's mark; 0 for none.", "MK")] = 5
    by_hand: Annotated[bool, Option("Plot without the MultiComp.")] = False
    course: Annotated[str, Option("Use one of the ship's saved courses.", "NAME", once=True)] = ""
    course_rating: Annotated[
        Positive | None, Option("Use a ready-made course of this rating.", "R", once=True)
    ] = None
    rush: Annotated[
        float,
        Field(ge=0, le=100),
        Option("Cut the plotting time by this percent.", "PERCENT", once=True),
    ] = 0
    near_well: Annotated[bool, Option("The ship is too near a gravity well.", once=True)] = False
    charts: Annotated[bool, Option("The ship has star charts.")] = True
    poor_charts: Annotated[UpToThree, Option("How poor the star charts are, 1 to 3.", "N")] = 0
    crowded: Annotated[
        Small, Option("Add N to the course TN for other ships' jumps.", "N", once=True)
    ] = 0
    narrow: Annotated[UpToThree, Option("Aim closer, at +1 to +3 to the pilot's TN.", "N")] = 0
    mask: Annotated[Small, Option("Hide the jump if the pilot beats the TN by M.", "M")] = 0
    exact_miss: Annotated[bool, Option("Also give the bearing and height of a miss.")] = False
    well_at: Annotated[
        Annotated[int, Field(ge=1, le=12)] | None,
        Option("For --exact-miss: a gravity well's bearing.", "CLOCK", once=True),
    ] = None

    cruise: Annotated[LightYears, Option("Cruise speed, in light-years a day.", "LY")] = 10
    top_speed: Annotated[LightYears, Option("Top speed, in light-years a day.", "LY")] = 15
    breakdown: Annotated[Small, Option("The drive's breakdown number.", "N")] = 1
    maintenance: Annotated[Small, Option("Add N to the breakdown number for neglect.", "N")] = 0
    damage: Annotated[Small, Option("Add N to the breakdown number for damage.", "N")] = 0
    auxiliaries: Annotated[bool, Option("The ship has naval auxiliary drives.")] = False
    off_lane: Annotated[Keyword, About("The kind of route where the chart has no lane.")] = "lane"
    tisa_broken: Annotated[bool, About("The TISA drive is broken.")] = False
    warp_broken: Annotated[bool, About("The warp drive is broken.")] = False
    courses: Annotated[
        tuple[KeptCourse, ...],
        Commas,
        About("The saved courses, as NAME=RATING, or NAME=RATING ROUTE LENGTH."),
    ] = ()
    traces: Annotated[tuple[Trace, ...], Secret(), About("The signatures of its last jumps.")] = ()
    scanned: Annotated[Scanned | None, About("The last signature that the ship scanned.")] = None

    @property
    def breakdown_parts(self) -> tuple[Modifier, ...]:
        own = {"the drive": self.breakdown, "maintenance": self.maintenance, "damage": self.damage}
        return working(*own.items())

    @property
    def broken(self) -> list[str]:
        return (["tisa"] if self.tisa_broken else []) + (["warp"] if self.warp_broken else [])

    def faults(self) -> Iterator[str]:
        for drive in () if self.auxiliaries else self.broken:
            yield f"The {drive} drive is broken. After the repair, type `set {drive}-broken no`."

    def speed_share(self, rules: ImperfectRules) -> float:
        return rules.tisa.auxiliary if self.warp_broken and self.auxiliaries else 1

    def warp_hours(self, rules: ImperfectRules, light_years: float, speed: float = 0) -> float:
        """Give the hours of a flight at `speed` light-years a day, or else at cruise speed."""
        return 24 * light_years / ((speed or self.cruise) * self.speed_share(rules))

    def kept_courses(self) -> dict[str, Course]:
        return {course.name: course for course in map(Course.read, self.courses)}

    def course_in_use(self) -> Course | None:
        if not self.course:
            return None
        if self.course_rating:
            raise BadInput("A saved --course has its own rating, so leave out --course-rating.")
        courses = self.kept_courses()
        return courses[match(self.course, courses, "saved course called")]
