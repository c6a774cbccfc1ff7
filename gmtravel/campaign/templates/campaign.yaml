# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: $format
name: $name

# galactic-standard, imperial, gregorian, or a calendar of your own:
#   calendar: {day_hours: 30, months: {Thaw: 40, Blaze: 45, Dusk: 40}}
calendar: $calendar
start: $start

# Files in charts/ are read as they are. Here, name any others: a path, or a built-in chart.
# With neither, the chart is the Frontier.
charts: $charts
$unit    # for a star catalogue whose header does not give one

# The current ship. `gmtravel ship use NAME` changes it.
ship: $ship

# Options that always hold at this table.
options:
#  ask: yes       # prompt for the players' own dice
#  layover: 2d    # at each stop on a route
