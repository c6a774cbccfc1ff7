title: jump drive (1981)
origin: parent
about: The jump drive of Traveller's 1981 rules, from players' reports of them.
includes: [traveller]

options:
  military: {default: no, help: "A military or scout drive, which unrefined fuel does not harm."}

dates:
  maintained: {about: Maintenance, every: 365}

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
