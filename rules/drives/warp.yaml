title: warp drive
origin: ours
about: >
  The ship crosses normal space inside a warp bubble, at warp factor {value.options.factor.least} to
  {value.options.factor.most}. A higher factor is much faster, but is more likely to strain the coils.
unit: pc
calendar: gregorian

options:
  factor: {default: 4, least: 1, most: 9, help: "The warp factor, 1 to 9."}
  engineer: {default: 2, least: -3, most: 20, crew: engineering, help: The engineer's skill.}
  strain: {default: 0, least: 0, most: 12, help: Wear on the coils that is not yet repaired.}

skills:
  engineering: [Engineer]

ways:
  Gentle: {factor: 2}
  Cruise: {factor: 4}
  Pressed: {factor: 6}
  Flat out: {factor: 8}

let:
  parsecs_a_day: factor ^ 3 / 32

prepare: 0.1
travel: 24 * distance / parsecs_a_day
fuel: distance * factor
fuel_unit: grams

checks:
  coils:
    by: the engineer
    dice: 2D6
    add:
      skill: engineer
      the factor: -floor(factor ^ 2 / 10)
      the distance: -floor(distance / 10)
      old strain: -strain
    target: 4

outcomes:
  rows:
    0+: {outcome: arrived}
    -2 to -1:
      outcome: strained
      arrives: yes
      delay: 1D6
      change: {strain: strain + 1}
      say: The coils run hot, and the ship has to ease off.
    -3 or less:
      outcome: bubble-collapse
      short: 1D10 * 9
      change: {strain: strain + 2}
      roll: collapse

tables:
  collapse:
    roll: 1D6
    rows:
      1-3: The bubble pops with a sound like a dropped tray, but nothing is damaged.
      4-5: {strand: tripped coils, lasts: 2D6}
      6: {afflict: bruised and shaken, lasts: 24, damage: buckled frames}
