title: jump drive
origin: parent
about: >
  This is the jump drive of the Cepheus Engine System Reference Document. A jump takes
  {value.travel} hours. After the astrogator and the engineer roll, the jump roll needs
  {value.checks.jump.target} or more for an accurate arrival.
ours: The referee decides what a critical hit does. Jump sickness lasts 1D6 hours.
includes: [traveller, traveller-crew]

options:
  plot-age: {default: 0, least: 0, once: yes, help: Months since the plot was made.}
  drive-hits: {default: 0, least: 0, help: Hits that the jump drive has taken.}

dates:
  maintained:
    about: Maintenance
    every: 28
    missed: {roll: neglect}
    service: {days: 1, ports: [A, B, C], cost: price * 0.001 / 12}

travel: 148 + 6D6

checks:
  plot:
    by: the astrogator
    dice: 2D6
    add: {skill: skill, Education: floor(skill.edu / 3) - 2, an easy task: 4, the distance: -distance}
    target: 8
    retry: 1D6 * 1000 / 3600
  engineer:
    by: the engineer
    dice: 2D6
    add: {skill: engineer, Education: floor(engineer.edu / 3) - 2}
    target: 8
  jump:
    by: the pilot
    dice: 2D6
    add:
      the engineer's effect: engineer.margin
      an old plot: -plot_age
      drive hits: -2 * drive_hits
      unrefined fuel: -2 * bad_fuel
      being within 100 diameters: -8 * (diameters < 100)
    target: 8

outcomes:
  roll: jump.total
  rows:
    8+: {outcome: arrived}
    1-7: {outcome: inaccurate, arrives: yes, delay: 1D6 * 24, damage: a critical hit, roll: sickness}
    0 or less: {outcome: misjump, thrown: 1D6 * 1D6, damage: a critical hit, roll: sickness, scene: yes}

tables:
  sickness:
    roll: 1
    rows:
      1: {afflict: headaches and nausea, lasts: 1D6}
  neglect:
    roll: 2D6 + maintained.missed
    rows:
      7 or less: The missed maintenance does no damage this time.
      8+: {roll: hits}
  hits:
    roll: 1D6
    rows:
      1-3: {damage: one hit to a random system}
      4-5: {damage: two hits to a random system}
      6: {damage: three hits to a random system}
