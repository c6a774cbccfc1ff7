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
#  encounters: yes    # roll on the game's encounter table while travelling
#  maintain: yes      # do the drive's upkeep at any stop where it is due
#  layover: 2d    # at each stop on a route

# Time stops for a reminder, and for a contract that is missed. Bills are paid from the ship's funds.
# To use the bills, remove their # signs. Payments need `funds` on the ship's sheet.
reminders:
  - text: The owner's bet
    at: Merlin
    due: 3y
#    earn: 1MCr
#  - {text: Wages, pay: 20000, every: 1mo}
