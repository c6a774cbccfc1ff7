"""Every roll that the Void's rules call for."""

from gmtravel.dice.dice import D100
from gmtravel.dice.rolls import Call

_ASTROGATOR = "The astrogator"

CIRCUIT = Call("circuit", "Worn circuit", "frontier.worn_circuit", secret=True)
RISK = Call("risk", "Risk jump", "frontier.risk", _ASTROGATOR, navigation=True, dice=D100)
CHART = Call("chart", "New route", "frontier.new_route", _ASTROGATOR, navigation=True, dice=D100)
LENGTH = Call("misjump.length", "How far the misjump goes", "frontier.misjump", secret=True)
BEARING = Call("misjump.bearing", "How far the misjump swings", "frontier.misjump", secret=True)
LIFE = Call("circuit.life", "The circuit's true life", "frontier.circuit_life", secret=True)
BREAKDOWN = Call("breakdown", "Chance of a breakdown", "frontier.breakdown_years", dice=D100)

SPINNERS = Call("spinners", "Star spinners", "frontier.star_spinners")
# A save starts secret: were only a hallucinator's kept back, the gap would give it away.
SAVE = Call("save:", "Save against the Void", "frontier.save", "player", secret=True, dice=D100)
SYMPTOM = Call("symptom:", "Symptom", "frontier.races", secret=True, dice=D100)
EFFECT = Call("effect:", "A symptom's effect", "frontier.symptoms")
DURATION = Call("duration:", "How long a symptom lasts", "frontier.symptoms")
SUICIDE = Call("suicide:", "Save against despair", "frontier.symptoms", "player", dice=D100)
DOUBT = Call("doubt:", "Doubting a hallucination", "frontier.symptoms", secret=True, dice=D100)
PROMPT = Call("prompt:", "A prompt for the referee", "frontier.symptoms", secret=True)
DEATH = Call("death:", "Chance of death by fever", "frontier.symptoms", "player", dice=D100)
CARE = Call("care:", "Talking someone down", "frontier.symptoms", "player", dice=D100)

MACHINERY = Call("machinery", "Chance of a malfunction", "frontier.machinery_percent", dice=D100)
MALFUNCTION = Call("malfunction", "What malfunctions", "frontier.malfunction")
ROBOTS = Call("robots", "How many robots", "frontier.robots")
PROGRAMS = Call("programs", "How many programs", "frontier.programs")
PROGRAM = Call("program", "Which program", "frontier.program")

LOCATE = Call("locate", "Find location", "frontier.locate", secret=True, dice=D100)
LOCATE_TIME = Call("locate.time", "How long the search takes", "frontier.locate")
RIG = Call("rig", "Jury rig", "frontier.rig", "The technician", dice=D100)
REPAIR = Call("repair", "Manipulate Programs", "frontier.program", "The specialist", dice=D100)

TRANSIT = (
    *(SPINNERS, SAVE, SYMPTOM, EFFECT, DURATION, SUICIDE, DOUBT, PROMPT, DEATH, CARE),
    *(MACHINERY, MALFUNCTION, ROBOTS, PROGRAMS, PROGRAM),
)
VOYAGE = (RISK, CHART, CIRCUIT, LENGTH, BEARING, LIFE, BREAKDOWN, *TRANSIT)
