# Star Frontiers: time, fuel, navigation and fares.
# Printed rules are from Contrarian's article on travel times and TimC27's on the Void.
# Parent rules are from Knight Hawks and Alpha Dawn, as fan pages report them.

day_hours:
  origin: printed
  about: These rules count a day as {value} hours, whatever the campaign's calendar is.
  value: 20
timing:
  origin: printed
  about: >
    expanded is the article's. alpha-dawn is a day a light-year in all. knight-hawks adds the half
    of its double-length plot that is done before launch.
  ours: The chances are the same under all three timings. A smoked jump cuts the time before launch too.
  value: expanded
plot_hours_per_ly:
  origin: printed
  about: Hours of work to plot a light-year. It is done while accelerating, half of each day.
  value: 5
jump_speed:
  origin: printed
  about: Hexes a ten-minute turn. The rulebook and the second article use 200.
  value: 180
most_pace:
  origin: printed
  about: The highest pace. It divides the time spent accelerating and braking.
  ours: The article gives one formula for ADF 2 and 3. Dividing by 3 fits its 20-hour floor.
  value: 3
most_brake:
  origin: printed
  about: The hardest braking that a crew can stand. It needs no roll.
  ours: It is never below the pace, and needs what a fast pace needs.
  value: {crew: 3, sathar: 6}
void_seconds_per_ly:
  origin: printed
  about: Seconds in the Void for each light-year. They are left out of the hours.
  value: 1
void_sights:
  origin: ours
  about: The Void, to be read aloud. Each jump of a circuit takes the next line.
  value:
    - Blue fire wraps the hull. Past it is grey, with no near, no far and no down.
    - The gauges stick at their last readings, and every stomach steps off a roof.
    - The ports go a calm, blank white. Nobody can say how long it has been so.
    - The stars go out like a dropped tray. Someone, far off, may be talking.
    - Grey presses on the field. The deck is level, and feels like a wall.
    - For a breath or a year there is no outside, and a dead friend seems close.
normal_space:
  origin: ours
  about: >
    A distance in au or km is flown by thrust to halfway and braking, with no Void, no sickness and
    no pellet. ADF 1 is a hex a turn each turn. An ion engine burns its unit for each hex of speed.
thrust:
  origin: ours
  about: >
    Steady thrust is whatever reaches jump speed just at the moment of the jump.
    The printed formula would not get there in time.
longest_leg:
  origin: printed
  about: Light-years. No longer jump has ever been made.
  value: 30
traffic:
  origin: printed
  about: >
    Corporate ships never hurry or smoke a jump, express liners aside. Military ships do so only in
    an emergency.
ion_fuel:
  origin: parent
  about: >
    Cr for a unit of ion fuel, which neither article prices. That an engine burns one for each hex
    of speed gained or shed is printed.
  value: 10
atomic_fuel:
  origin: parent
  about: An atomic engine burns one pellet a jump. This is its price in Cr.
  value: 10000

smoking:
  origin: ours
  about: >
    Any ship may jump as soon as it has the speed and as many hours of plot as the players will
    wait for. Braking is unchanged.
risk:
  origin: parent
  about: >
    With the plot unfinished, the percent chance is so much for each level, and so much for each
    tenth of the plot that is done. This gives the article's 60 to 95% and the wargame's table.
  value: {per_level: 10, per_tenth: 10}
least_plot_hours_per_ly:
  origin: parent
  about: With less plot than this there is no chance at all.
  ours: The ship then misjumps without a roll.
  value: 1
new_route:
  origin: parent
  about: The percent chance to fly an uncharted leg, which then becomes a lane in that direction.
  ours: A hurried jump on a new route makes both rolls.
  value: {base: 50, per_level: 10, per_ly: -5}
most_chance:
  origin: ours
  about: No navigation roll or jury rig has a better percent chance than this.
  value: 95
hired_astrogator:
  origin: ours
  about: The level of the astrogator who is taken to be aboard if the crew's sheet has none.
  value: 3
hazards:
  origin: printed
  about: Points added to each navigation roll's chance. They never cause a roll.
  ours: A hazard that the chart puts in an empty cell has no effect, unless the chart gives one.
  value:
    solar-flare: {departure: -15, intermediate: -20, destination: -10}
    supernova: {departure: -45, intermediate: -60, destination: -30}
    black-hole: {departure: -60, intermediate: -50, destination: -30}
    neutron-star: {intermediate: -15}
    oort-cloud: {intermediate: -15}
misjump:
  origin: ours
  about: >
    The ship goes so many tenths of the leg, swung clockwise by so many degrees, and emerges at
    the nearest other system within so many light-years, or else in uncharted space. The articles
    say only that most misjumps fall short, and miss by light-years.
  value: {tenths: 1D10 + 2, degrees: (2D10 - 11) * 10, within: 3}
locate:
  origin: parent
  about: The percent chance to find a lost ship's place, and the hours or days that a try takes.
  ours: It can be tried again.
  value: {base: 30, per_level: 10, hours_in_a_system: 1D10, days_elsewhere: 2D10}

circuit_price:
  origin: printed
  about: Cr for a new jump circuit, and for each jump thought to be left in a salvaged one.
  value: {new: 100000, per_jump: 1000}
circuit_guarantee:
  origin: printed
  about: Jumps that a new circuit is sold as good for. The prices suggest that 100 was meant.
  value: 1000
circuit_life:
  origin: printed
  about: The secret number of jumps in a new circuit. The prices suggest that 2D10 + 90 was meant.
  secret: yes
  value: 2D10 + 901
salvage_life:
  origin: ours
  about: A salvaged circuit's true life, in percent of its estimate. The article gives no roll.
  secret: yes
  value: 5D10 + 70
worn_circuit:
  origin: printed
  about: What each try does once the circuit is past its life.
  ours: After a no-jump the ship brakes and is where it was, with the time and fuel spent.
  value:
    dice: D100
    rows: {01-80: no-jump, 81-100: misjump}
rig:
  origin: printed
  about: >
    A jury-rigged circuit: the technician's least level, the freeze fields used up, and the percent
    chance, which is the parent game's Repair Machinery with the article's modifiers.
  ours: A failed try uses up the fields too. A rig takes the old circuit's place, for one jump.
  value: {level: 5, fields: 5, base: 40, per_level: 10, penalty: -40, per_engineer_level: 5}
transit_field:
  origin: printed
  about: >
    The field works within so many km/h above jump speed. Raised below it, it lets energy sensors
    see the ship so many percent farther off. It is damaged and repaired like a defensive screen.
  value: {window_kmh: 30000, sensor_percent: 20}

breakdown_years:
  origin: parent
  about: Each jump has a 1% chance of a breakdown for every full span of this many years of age.
  ours: A ship ages with the calendar, and a breakdown stays on it until the referee clears it.
  value: 5
ship_stress:
  origin: printed
  about: An optional rule. Each day above ADF 1 adds a point to that chance for each step above.
  ours: A started day counts, and so do factors above 3.
  value: no
fares:
  origin: parent
  about: Cr for each light-year.
  value: {first: 200, journey: 100, storage: 30}
express:
  origin: printed
  about: >
    A liner on a direct lane, with a world of these populations at each end, flies at this pace
    with astrogators in shifts.
  ours: A longer trip goes express on the legs that allow it.
  value: {fare: 3, time: 0.5, pace: 2, populations: [H, M]}
