# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: $format
name: $name

# galactic-standard, imperial, gregorian, or a calendar of your own:
#   calendar: {day_hours: 30, months: {Thaw: 40, Blaze: 45, Dusk: 40}}
calendar: $calendar
start: $start

# Every file in charts/ is read. List any other charts here, by path or built-in name.
# If there are no charts at all, the Frontier is used.
charts: $charts
$unit    # for a star catalogue whose header does not give one

# The current ship. `gmtravel ship use NAME` changes it.
ship: $ship

# Options to use on every command.
options:
#  ask: yes       # prompt for the players' own dice
#  layover: 2d    # at each stop on a route

# Reminders, bills and contracts. `note`, `pay` and `earn` can make them too.
# reminders:
#   - {text: Wages, pay: 4000, every: 28d}
#   - {text: The rival's offer runs out, due: 10d, secret: yes}
