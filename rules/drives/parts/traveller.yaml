# What the three editions of the jump drive share. Its figures are the Cepheus Engine SRD's.
ours: A part of a parsec counts as a whole one. A month is 28 days.
unit: pc
rounds_up: 1

options:
  range: {default: 2, least: 1, most: 6, unit: pc, help: "The drive's rating, in parsecs."}
  tons: {default: 200.0, least: 1, help: The hull's displacement.}
  unrefined: {default: no, help: The ship uses unrefined fuel on every leg.}
  purifier: {default: 0.0, least: 0, help: Tons of fuel purifier.}
  thrust: {default: 0.0, least: 0, most: 100, help: "Thrust in G, to time the flight to the jump point."}
  diameters: {default: 100.0, least: 0, once: yes, help: "Distance to the nearest world, in diameters."}

let:
  bad_fuel: unrefined or fuel.unrefined
  emergence: 100      # diameters from the world

range: range
fuel: tons / 10 * distance
fuel_unit: tons

prices:               # the SRD's, for every edition
  fuel:               # for a ton; it is free from a gas giant or water
    refined: if(unrefined, 100, 500)
    unrefined: 100
  fares: {per: jump, usual: middle, classes: {high: 10000, middle: 8000, low: 1000}}
  berthing: {fee: 100, days: 6, each_further_day: 100}

refuelling:
  skim: 1D6 * ceil(amount / 40)
  refines: 20 * purifier
  hull: tons

normal_space:
  acceleration: 10 * thrust
  run_out: diameters / 100 * from.world * max(1000, 160000 * from.size)
  run_in: emergence / 100 * to.world * max(1000, 160000 * to.size)
