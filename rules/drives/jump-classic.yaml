title: jump drive (1981)
origin: parent
about: >
  This is the jump drive of Traveller's 1981 rules, as players report them. A jump takes one week.
  Unrefined fuel or a nearby world can cause a misjump.
includes: [traveller]

options:
  military: {default: no, help: "The drive is military: unrefined fuel is safe."}

dates:
  maintained:
    about: Maintenance
    every: 365
    service: {days: 1, ports: [A, B, C], cost: price * 0.001 / 12}

let:
  weeks: 1

travel: 168 * weeks

# The rules add to 2D6, and 13 or more is a misjump. Here the same is taken off a target of 12.
checks:
  jump:
    by: the pilot
    dice: 2D6
    under: yes
    target: 12
    add:
      unrefined fuel: -(bad_fuel and not military)
      the nearest world: if(diameters < 10, -10, if(diameters < 100, -5, 0))

outcomes:
  rows:
    0+: {outcome: arrived}
    -3 to -1: {outcome: misjump, thrown: (1D6)D6, let: {weeks: 1D6}, scene: yes}
    -4 or less: {outcome: destroyed, destroy: yes, scene: yes}
