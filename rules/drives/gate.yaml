title: jump gates
origin: ours
about: >
  Any ship can travel between fixed gates that are up to {value.range} parsecs apart, for a fee.
  A large ship ({value.unless}) needs no gate, because it opens its own jump point.
unit: pc
calendar: gregorian

options:
  tons: {default: 500.0, least: 1, help: "The ship's mass. At 10,000 tons it needs no gate."}
  pilot: {default: 2, least: -3, most: 20, crew: piloting, help: The pilot's skill.}

skills:
  piloting: [Pilot]

needs: gate              # a lane of this kind, or a system with this tag at each end
unless: tons >= 10000

let:
  own_point: tons >= 10000

range: 30
prepare: if(own_point, 2, 1D6 / 2)    # charging, or the queue
travel: 12 + 6 * distance
cost: if(own_point, 0, tons * distance)

checks:
  beacon:
    by: the pilot
    dice: 2D6
    add: {skill: pilot, a marked lane: on_lane, an own jump point: -own_point}
    target: 5

outcomes:
  rows:
    0+: {outcome: arrived}
    -1 or less:
      outcome: delayed
      arrives: yes
      delay: -beacon.margin * 1D6
      say: The ship loses the beacon's signal, and has to search for it.
