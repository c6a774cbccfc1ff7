# A sample for the jump drive. The ships, crews and chart are our own invention.
# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: 2
name: The Tanager Cluster
calendar: imperial
start: 001-1105

# The current ship. `gmtravel ship use NAME` changes it.
ship: Margin Call

# Options that always hold at this table.
options:
#  ask: yes       # prompt for the players' own dice
#  encounters: yes    # roll on the game's encounter table while travelling
#  maintain: yes      # do the drive's upkeep at any stop where it is due
  layover: 7d     # at each stop on a route, refuelling included

# Time stops for a reminder, and for a contract that is missed. Bills are paid from the ship's funds.
# To use the bills, remove their # signs. Payments need `funds` on the ship's sheet.
reminders:
  - text: The delivery under contract
    at: Journey's Rest
    due: 112d
#    earn: 400000
#  - {text: The mortgage, pay: 150000, every: 1mo}
#  - {text: Wages, pay: 15000, every: 1mo}
#  - {text: Life support, pay: 8000, every: 1mo}
