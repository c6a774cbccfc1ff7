"""Every roll that the Void's rules call for."""

from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import RollSpec

_ASTROGATOR = "The astrogator"

CIRCUIT = RollSpec("circuit", "Worn circuit", "frontier.worn_circuit", secret=True)
RISK = RollSpec("risk", "Risk jump", "frontier.risk", _ASTROGATOR, navigation=True, dice=D100)
CHART = RollSpec(
    "chart", "New route", "frontier.new_route", _ASTROGATOR, navigation=True, dice=D100
)
LENGTH = RollSpec(
    "misjump.length", "Tenths of the leg that the misjump covers", "frontier.misjump", secret=True
)
BEARING = RollSpec(
    "misjump.bearing", "Degrees that the misjump swings clockwise", "frontier.misjump", secret=True
)
LIFE = RollSpec("circuit.life", "The circuit's true life", "frontier.circuit_life", secret=True)
BREAKDOWN = RollSpec("breakdown", "Chance of a breakdown", "frontier.breakdown_years", dice=D100)
OVERHAUL = RollSpec("overhaul", "Hours saved on an overhaul", "frontier.overhaul", "The engineer")

SPINNERS = RollSpec("spinners", "Star spinners", "frontier.star_spinners")
# A save starts secret: were only a hallucinator's kept back, the gap would give it away.
SAVE = RollSpec("save:", "Save against the Void", "frontier.save", "player", secret=True, dice=D100)
SYMPTOM = RollSpec("symptom:", "Symptom", "frontier.races", secret=True, dice=D100)
EFFECT = RollSpec("effect:", "A symptom's effect", "frontier.symptoms")
DURATION = RollSpec("duration:", "How long a symptom lasts", "frontier.symptoms")
SUICIDE = RollSpec("suicide:", "Save against despair", "frontier.symptoms", "player", dice=D100)
DOUBT = RollSpec("doubt:", "Doubting a hallucination", "frontier.symptoms", secret=True, dice=D100)
PROMPT = RollSpec("prompt:", "A prompt for the referee", "frontier.symptoms", secret=True)
DEATH = RollSpec("death:", "Chance of death by fever", "frontier.symptoms", "player", dice=D100)
CARE = RollSpec("care:", "Talking someone down", "frontier.symptoms", "player", dice=D100)

MACHINERY = RollSpec(
    "machinery", "Chance of a malfunction", "frontier.machinery_percent", dice=D100
)
MALFUNCTION = RollSpec("malfunction", "What malfunctions", "frontier.malfunction")
ROBOTS = RollSpec("robots", "How many robots", "frontier.robots")
PROGRAMS = RollSpec("programs", "How many programs", "frontier.programs")
PROGRAM = RollSpec("program", "Which program", "frontier.program")

LOCATE = RollSpec("locate", "Find location", "frontier.locate", secret=True, dice=D100)
LOCATE_TIME = RollSpec("locate.time", "How long the search takes", "frontier.locate")
RIG = RollSpec("rig", "Jury rig", "frontier.rig", "The technician", dice=D100)
REPAIR = RollSpec("repair", "Manipulate Programs", "frontier.program", "The specialist", dice=D100)

TRANSIT = (
    *(SPINNERS, SAVE, SYMPTOM, EFFECT, DURATION, SUICIDE, DOUBT, PROMPT, DEATH, CARE),
    *(MACHINERY, MALFUNCTION, ROBOTS, PROGRAMS, PROGRAM),
)
VOYAGE = (RISK, CHART, CIRCUIT, LENGTH, BEARING, LIFE, BREAKDOWN, OVERHAUL, *TRANSIT)
