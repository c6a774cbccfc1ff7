# A sample for Star Frontiers. The ship and her crew are our own invention.
# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: 2
name: A Tramp on the Frontier
calendar: galactic-standard
start: FY 61.001

# The built-in Frontier. A YAML chart put in charts/ adds to it.
charts: [frontier]

# The current ship. `gmtravel ship use NAME` changes it.
ship: Second Wind

# Options that always hold at this table.
options:
  mod: -10
#  ask: yes       # prompt for the players' own dice
#  layover: 2d    # at each stop on a route

# Time halts for each of these. Take out the # signs if the players accept the consignee's offer.
reminders:
#  - text: The consignee at White Light stops paying double.
#    due: 12d
