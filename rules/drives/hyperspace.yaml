title: hyperspace drive
origin: ours
about: >
  The ship can enter hyperspace anywhere outside a deep gravity well, and fly up to {value.range}
  parsecs. The flight takes from hours to weeks.
unit: pc
calendar: gregorian

options:
  rating: {default: 1.0, least: 0.5, most: 20, help: "The drive's class: lower is faster."}
  skill: {default: 2, least: -3, most: 20, crew: astrogation, help: The astrogator's skill.}
  hasty: {default: no, once: yes, help: "Leave in one minute, at -3 to the course roll."}
  in-well: {default: no, once: yes, help: The ship is deep in a gravity well.}

skills:
  astrogation: [Navigation]

ways:
  Careful: {hasty: no}
  Hasty: {hasty: yes}

bars:
  - when: in_well
    because: The drive will not engage deep in a gravity well. Fly clear, and leave out --in-well.

range: 100
prepare: if(hasty, 1 / 60, 0.5)
travel: (2 + 4 * distance) * rating
fuel: ceil(distance / 10)
fuel_unit: cells

checks:
  course:
    by: the astrogator
    dice: 2D6
    add: {skill: skill, haste: -3 * hasty, the distance: -floor(distance / 20), a known lane: 2 * on_lane}
    target: 6

outcomes:
  rows:
    0+: {outcome: arrived}
    -3 to -1:
      outcome: delayed
      arrives: yes
      delay: 2D6 * rating
      say: A mass shadow lies across the course, and the ship has to go round.
    -4 or less:
      outcome: misjump
      scatter: 1D6
      say: The stars come back in the wrong places.
