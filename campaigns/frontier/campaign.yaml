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
#  ask: yes       # prompt for the players' own dice
#  encounters: yes    # roll on the game's encounter table while travelling
#  maintain: yes      # do the drive's upkeep at any stop where it is due
#  layover: 2d    # at each stop on a route

# Time stops for a reminder, and for a contract that is missed. Bills are paid from the ship's funds.
# To use any of these, remove its # signs. Payments need `funds` on the ship's sheet.
reminders:
#  - {text: The crates for the consignee, earn: 60000, at: White Light, due: 12d}
#  - {text: Wages, pay: 9000, every: 40d}
#  - {text: The loan on the ship, pay: 15000, every: 40d}
