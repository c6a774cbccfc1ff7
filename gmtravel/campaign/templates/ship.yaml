# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
name: $name
drive: $drive
at: $at
party: $party    # yes for the players' ships; other ships are secret from them
$date$tank    # the size of the fuel tank; without one, fuel is not counted
# fuel: 12
# funds: 50000    # with this, fuel, fares, port fees and bills are counted
# supplies: 30d   # how long life support lasts away from port

# These are the defaults. To change one, remove the # at the start of its line.
settings:
$settings
# Each person has a name, and may have a race, a role, scores, skills, posts and notes.
# A group also has a count. If nobody has a skill that the drive needs, a default level is used.
crew:
$crew
