# When --encounters rolls on each game's own table. No article has encounters, so all are ours.

frontier:
  origin: ours
  secret: yes
  about: >
    With --encounters, a Star Frontiers ship has a {value.chance} chance of an encounter on each
    {value.when}. The table is {value.table}.
  value: {when: arrival, chance: 60%, table: frontier-encounters}

imperfect:
  origin: ours
  secret: yes
  about: >
    With --encounters, a Future Imperfect ship has a {value.chance} chance of an encounter on each
    {value.when}. The table is {value.table}.
  value: {when: arrival, chance: 33%, table: imperfect-encounters}

hitchhiker:
  origin: ours
  secret: yes
  about: >
    With --encounters, a ship with a Hitch Hiker's drive has a {value.chance} chance of an encounter
    on each {value.when}. The table is {value.table}.
  value: {when: arrival, chance: 33%, table: hitchhiker-encounters}

stutterwarp:
  origin: ours
  secret: yes
  about: >
    With --encounters, a stutterwarp ship has a {value.chance} chance of an encounter once for each
    {value.every} under way. The table is {value.table}.
  value: {every: 60d, chance: 33%, table: stutterwarp-encounters}

traveller:
  origin: ours
  secret: yes
  about: >
    With --encounters, a Traveller ship, or any ship with a drive written in YAML, has a
    {value.chance} chance of an encounter on each {value.when}. The table is {value.table}.
  value: {when: arrival, chance: 60%, table: traveller-encounters}
