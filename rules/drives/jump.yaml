title: jump drive
origin: parent
about: The 2D6 jump drive, with figures from the Cepheus Engine System Reference Document.
ours: A part of a parsec counts as a whole one, and a misjump's critical hit is left to the referee.
unit: pc
rounds_up: 1

options:
  range: {default: 2, least: 1, most: 6, unit: pc, help: "The drive's rating, in parsecs."}
  tons: {default: 200.0, least: 1, help: The hull's displacement.}
  skill: {default: 2, least: -3, most: 20, crew: astrogation, help: The astrogator's skill.}
  engineer:
    default: 2
    least: -3
    most: 20
    crew: [engineering, Engineer (M-drive), Engineer (power), Engineer (life support)]
    help: The engineer's skill.
  plot-age: {default: 0, least: 0, once: yes, help: Months since the plot was made.}
  drive-hits: {default: 0, least: 0, help: Hits that the jump drive has taken.}
  unrefined: {default: no, help: The fuel is unrefined.}
  diameters: {default: 100.0, least: 0, once: yes, help: "How far the nearest world is, in its diameters."}

skills:
  astrogation: [Navigation, Astrogator, Navigator]
  engineering: [Engineer, Engineer (J-drive), Engineering (J-drive), Engineer (jump drive), Engineer (jump)]

range: range
travel: 148 + 6D6
fuel: tons / 10 * distance
fuel_unit: tons

checks:
  plot:
    by: the astrogator
    dice: 2D6
    add: {skill: skill, an easy task: 4, the distance: -distance}
    target: 8
    retry: 1D6 * 1000 / 3600
  engineer:
    by: the engineer
    dice: 2D6
    add: {skill: engineer}
    target: 8
  jump:
    by: the pilot
    dice: 2D6
    add:
      the engineer's effect: engineer.margin
      an old plot: -plot_age
      drive hits: -2 * drive_hits
      unrefined fuel: -2 * unrefined
      being within 100 diameters: -8 * (diameters < 100)
    target: 8

outcomes:
  roll: jump.total
  rows:
    8+: {outcome: arrived}
    1-7: {outcome: inaccurate, arrives: yes, delay: 1D6 * 24}
    0 or less: {outcome: misjump, thrown: 1D6 * 1D6, damage: a critical hit, scene: yes}
