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
  layover: 7d     # at each stop on a route, refuelling included

# Time halts for each of these. `gmtravel note TEXT --due WHEN` adds one in play.
reminders:
  - text: The contract runs out, if the ship has not reached Journey's Rest.
    due: 112d
