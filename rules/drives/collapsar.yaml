title: collapsar jump
origin: ours
about: >
  The ship makes a long run-up to a collapsed star, and jumps up to {value.range} parsecs to another.
  Less time passes aboard than outside.
unit: pc
calendar: gregorian

options:
  thrust: {default: 2.0, least: 0.5, most: 25, help: "The run-up's thrust, in G."}
  pilot: {default: 2, least: -3, most: 20, crew: piloting, help: The pilot's skill.}

skills:
  piloting: [Pilot]

ways:
  Easy: {thrust: 1}
  Usual: {thrust: 2}
  Crushing: {thrust: 6}

needs: collapsar         # a lane of this kind, or a system with this tag at each end

normal_space: {acceleration: 10 * thrust}

range: 200
travel: 24 * 120 / thrust + 24 * distance
aboard: travel / 6
fuel: 40 + 5 * thrust
fuel_unit: tons

checks:
  insertion:
    by: the pilot
    dice: 2D6
    add: {skill: pilot, the thrust: -floor(thrust / 2)}
    target: 5

outcomes:
  rows:
    0+: {outcome: arrived}
    -2 to -1:
      outcome: delayed
      arrives: yes
      delay: 1D6 * 24
      say: The ship comes out pointing the wrong way, and very fast.
    -3 or less:
      outcome: misjump
      scatter: 2D6
      lost: yes
      damage: tidal stress
      secret: Something else came out of the collapsar just behind it.
