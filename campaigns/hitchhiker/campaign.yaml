# A sample for the Hitch Hiker's drives. The ships, crews and chart are our own invention.
# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: 2
name: Mostly On Schedule
calendar: gregorian
start: 2300-04-01

# The current ship. `gmtravel ship use NAME` changes it.
ship: Reasonable Doubt

# Options that always hold at this table.
options:
#  ask: yes       # prompt for the players' own dice
#  encounters: yes    # roll on the game's encounter table while travelling
#  layover: 2d    # at each stop on a route

# Time halts for each of these. `gmtravel note TEXT --due WHEN` adds one in play.
reminders:
  - text: The parcel for Last Orders stops ticking.
    due: 30d
# Bills need `funds` on the ship's sheet. To use these, remove their # signs.
#  - {text: Wages, pay: 3000, every: 1mo}
#  - {text: The loan on the ship, pay: 5000, every: 1mo}
