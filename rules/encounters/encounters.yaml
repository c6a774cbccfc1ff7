own:
  origin: ours
  secret: yes
  about: >
    Your own encounters. Write them in house-rules.yaml as a list under `encounters:`. Each names a
    `table`, and has either `when` (departure, jump or arrival) or `every` (a time under way). It can
    also have a `chance`, and `at` (a place, tag, zone, base or allegiance).
  value: []
