# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
name: $name
drive: $drive
at: $at
party: $party    # yes for the players' ships; any other is secret from them
$date# tank: 40    # give a tank, and fuel is counted
# fuel: 12

# What is commented out here is at its usual value.
settings:
$settings
# Each has a name, and may have a race, a role, scores, skills, posts and notes; a group has a count.
# Where nobody has a skill that the drive needs, a stand-in is used.
crew:
$crew
