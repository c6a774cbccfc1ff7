title: blink drive
origin: ours
about: >
  The ship moves instantly, by up to {value.options.range.default} parsecs. The drive then needs
  {value.options.charge.default} hours to recharge. Both figures can be set for each ship.
unit: pc
calendar: gregorian

options:
  range: {default: 3, least: 1, most: 50, unit: pc, help: "The longest blink, in parsecs."}
  charge: {default: 6.0, least: 0, help: Hours to recharge.}
  skill: {default: 2, least: -3, most: 20, crew: astrogation, help: The astrogator's skill.}

skills:
  astrogation: [Navigation]

range: range
prepare: 0.25
travel: 0
recharge: charge

checks:
  fix:
    by: the astrogator
    dice: 2D6
    add: {skill: skill, the distance: -floor(3 * distance / range)}
    target: 4

outcomes:
  rows:
    0+: {outcome: arrived}
    -2 to -1:
      outcome: no-jump
      say: The astrogator cannot fix the target's position, so the safety system stops the jump.
    -3 or less:
      outcome: misjump
      scatter: 1D6 / 4
      afflict: blink vertigo
      lasts: 1D6
