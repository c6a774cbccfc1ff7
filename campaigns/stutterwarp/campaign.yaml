# A sample for the stutterwarp. The ships, crews and chart are our own invention.
# Begin within the system, with `gmtravel plot 30au`. The stars cost months, and hulls of fuel.
# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: 2
name: The Kestrel Run
calendar: imperial
start: 001-1105

# The current ship. `gmtravel ship use NAME` changes it.
ship: Hiccup

# Options that always hold at this table.
options:
#  ask: yes       # prompt for the players' own dice
#  layover: 2d    # at each stop on a route

# Time halts for each of these. `gmtravel note TEXT --due WHEN` adds one in play.
reminders:
  - text: The owner loses her bet, if the yacht has not reached Merlin.
    due: 3y
