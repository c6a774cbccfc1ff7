title: jump drive (Mongoose)
origin: parent
about: >
  This is the jump drive of Mongoose Traveller's second edition, as players report it. A jump takes
  {value.travel} hours. The astrogator plots it, and the engineer's roll decides how it ends.
ours: Printings differ on how much a good plot helps the engineer, so we chose that bonus.
includes: [traveller, traveller-crew]

skills:
  astrogation: [Astrogator]    # in this edition, Navigation is for the ground
dates:
  maintained:
    about: Maintenance
    every: 28
    service: {days: 1, ports: [A, B, C], cost: price * 0.001 / 12}

travel: 148 + 6D6

checks:
  plot:
    by: the astrogator
    dice: 2D6
    add: {skill: skill, Education: floor(skill.edu / 3) - 2, the distance: -distance}
    target: 4
    retry: 1D6 * 10 / 60
  engineer:
    by: the engineer
    dice: 2D6
    add:
      skill: engineer
      Education: floor(engineer.edu / 3) - 2
      the plot: 1 + (plot.margin >= 1) + (plot.margin >= 6)
      missed maintenance: -maintained.missed
      unrefined fuel: -2 * bad_fuel
      being within 100 diameters: -4 * (diameters < 100)
    target: 4

outcomes:
  rows:
    0+: {outcome: arrived}
    -1: {outcome: inaccurate, arrives: yes, delay: 1D6 * 24}
    -2:
      outcome: inaccurate
      arrives: yes
      let: {emergence: 1D6 * 100}
      say: The ship emerges {emergence} diameters from the world.
    -3 or less: {outcome: misjump, thrown: 1D6 * 1D6, scene: yes}
