# A sample for Future Imperfect. The ships, crews and chart are our own invention.
# This file, the sheets in ships/ and house-rules.yaml are yours to edit.
# What happens in play goes in journal.jsonl. `gmtravel check` finds any mistake.
format: 2
name: The Long Tail
calendar: gregorian
start: 2650-03-01

# The current ship. `gmtravel ship use NAME` changes it.
ship: Plain Dealing

# Options that always hold at this table.
options:
#  ask: yes       # prompt for the players' own dice
#  encounters: yes    # roll on the game's encounter table while travelling
  by: safety      # keep to the lanes where that pays; `--by time` goes straight there

# Time halts for each of these. `gmtravel note TEXT --due WHEN` adds one in play.
reminders:
  - text: The warrant for the passenger is posted at every port.
    due: 120d
# Bills need `funds` on the ship's sheet. To use these, remove their # signs.
#  - {text: Wages, pay: 3000, every: 1mo}
#  - {text: The loan on the ship, pay: 5000, every: 1mo}
