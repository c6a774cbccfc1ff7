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
    This rule chooses how long a jump takes, and is now {value}. "expanded" follows the article.
    With "alpha-dawn", the whole trip takes one day for each light-year. With "knight-hawks", the
    plot takes twice as long, and half of it is done before launch.
  ours: The chances are the same under all three timings. A smoked jump cuts the time before launch too.
  value: expanded
plot_hours_per_ly:
  origin: printed
  about: >
    Plotting a jump takes {value} hours of work for each light-year. The astrogator works for half
    of each day while the ship accelerates.
  value: 5
jump_speed:
  origin: printed
  about: >
    A ship must reach {value} hexes per ten-minute turn to jump. The rulebook and the second article
    use 200.
  value: 180
most_pace:
  origin: printed
  about: >
    The highest pace is ADF {value}. The time spent accelerating and braking is divided by the pace.
  ours: The article gives one formula for ADF 2 and 3. Dividing by 3 fits its 20-hour floor.
  value: 3
most_brake:
  origin: printed
  about: >
    Most crews can brake at up to ADF {value.crew}, and Sathar at up to ADF {value.sathar}. Hard
    braking needs no roll.
  ours: >
    A ship never brakes more gently than its pace. Hard braking needs atomic engines and an
    undamaged hull.
  value: {crew: 3, sathar: 6}
void_seconds_per_ly:
  origin: printed
  about: >
    The seconds spent in the Void are {value} for each light-year. They are not added to the trip's
    hours.
  value: 1
void_sights:
  origin: ours
  about: >
    These descriptions of the Void are for reading aloud. Each jump on a circuit uses the next one.
  value:
    - Blue fire wraps the hull. Past it is grey, with no near, no far and no down.
    - The gauges stick at their last readings, and every stomach steps off a roof.
    - The ports go a calm, blank white. Nobody can say how long it has been so.
    - The stars go out like a dropped tray. Someone, far off, may be talking.
    - Grey presses on the field. The deck is level, and feels like a wall.
    - For a breath or a year there is no outside, and a dead friend seems close.
    - The stars stretch into threads and snap, one by one, until none are left.
    - Every sound aboard arrives a moment late. You hear your last word finish without you.
    - Frost spreads across the inside of the windows, but the glass is warm.
    - A dropped cup stops in midair. It waits there until the stars come back.
    - All the colour drains out of the cabin. Red is the last to go.
    - The engines fall silent, and you can hear the heartbeat of everyone aboard.
    - The corridor looks a mile long. You could still touch the far end.
    - Outside there is only fog, lit from behind by something very large.
    - Your shadow slides across the deck, although none of the lights have moved.
    - The air tastes of metal and rain. For a moment, everyone smells home.
    - Each clock aboard shows a different time. Then they all agree again.
    - The hull rings once, like a great bell, and you feel the note in your teeth.
    - The windows turn into mirrors. Your reflection is slow to look back.
    - Pale sparks crawl along every edge, and gather on your fingertips.
    - The ship seems to hang quite still while the whole universe falls past.
    - It is so dark outside that the cabin lights seem to lean toward the windows.
    - The radio hisses like waves on a beach. Nobody switched it on.
    - You are sure that this has all happened before, and you know who will speak next.
    - The sky turns white and the stars turn black. You blink, and both are gone.
    - Something brushes the length of the hull, as softly as a hand along a wall.
normal_space:
  origin: ours
  about: >
    For a distance in au or km, the ship accelerates to halfway and then brakes. It does not enter
    the Void, so nobody gets sick and no fuel pellet is used. At ADF 1, the speed rises by one hex
    each turn. An ion engine burns one unit of fuel for each hex of speed.
thrust:
  origin: ours
  about: >
    Steady thrust is the acceleration that reaches jump speed exactly when the ship jumps. The
    article's formula would not reach that speed in time.
longest_leg:
  origin: printed
  about: One jump can cover at most {value} light-years. No ship has ever made a longer jump.
  value: 30
traffic:
  origin: printed
  about: >
    Corporate ships never hurry or smoke a jump, express liners aside. Military ships do so only in
    an emergency.
ion_fuel:
  origin: parent
  about: >
    A unit of ion fuel costs {value} Cr. Neither article gives a price. The rule that an engine
    burns one unit for each hex of speed gained or lost is printed.
  value: 10
atomic_fuel:
  origin: parent
  about: An atomic engine burns one fuel pellet on each jump. A pellet costs {value} Cr.
  value: 10000

smoking:
  origin: ours
  about: >
    To smoke a jump is to jump before the plot is finished. The ship must still reach jump speed,
    and the players choose how many hours of plotting to wait for. Braking takes the usual time.
risk:
  origin: parent
  about: >
    If the plot is not finished, the chance of arriving is {value.per_level}% for each astrogator
    level, plus {value.per_tenth}% for each tenth of the plot that is done. The standard figures
    match the article's 60 to 95% and the wargame's table.
  value: {per_level: 10, per_tenth: 10}
least_plot_hours_per_ly:
  origin: parent
  about: >
    To have any chance of arriving, the hours of plotting must be at least {value} for each
    light-year.
  ours: With less plotting, the ship misjumps without a roll.
  value: 1
new_route:
  origin: parent
  about: >
    The chance of flying an uncharted leg is {value.base}%, plus {value.per_level}% for each
    astrogator level, and {value.per_ly}% for each light-year. After a success, the leg is a lane in
    that direction.
  ours: A hurried jump on a new route makes both rolls.
  value: {base: 50, per_level: 10, per_ly: -5}
most_chance:
  origin: ours
  about: The chance of a navigation roll or a jury rig is never more than {value}%.
  value: 95
hired_astrogator:
  origin: ours
  about: If nobody in the crew has Astrogation, an astrogator of level {value} is assumed.
  value: 3
hazards:
  origin: printed
  about: >
    A hazard changes the percent chance of each navigation roll by the number in this table. A
    hazard does not cause a roll by itself.
  ours: Where this table has no number, the hazard has no effect unless the chart gives a number.
  value:
    solar-flare: {departure: -15, intermediate: -20, destination: -10}
    supernova: {departure: -45, intermediate: -60, destination: -30}
    black-hole: {departure: -60, intermediate: -50, destination: -30}
    neutron-star: {intermediate: -15}
    oort-cloud: {intermediate: -15}
misjump:
  origin: ours
  about: >
    A ship that misjumps travels {value.tenths} tenths of the leg, turned clockwise by
    {value.degrees} degrees. It comes out at the nearest other system within {value.within}
    light-years, or in empty space if there is none. The articles say only that most misjumps fall
    short, and miss by light-years.
  value: {tenths: 1D10 + 2, degrees: (2D10 - 11) * 10, within: 3}
locate:
  origin: parent
  about: >
    The chance of finding a lost ship's position is {value.base}%, plus {value.per_level}% for each
    astrogator level. A try takes {value.hours_in_a_system} hours in a star system, or
    {value.days_elsewhere} days in empty space.
  ours: The crew can try again after a failure.
  value: {base: 30, per_level: 10, hours_in_a_system: 1D10, days_elsewhere: 2D10}

circuit_price:
  origin: printed
  about: >
    A new jump circuit costs {value.new} Cr. A salvaged circuit costs {value.per_jump} Cr for each
    jump that it is thought to have left.
  value: {new: 100000, per_jump: 1000}
circuit_guarantee:
  origin: printed
  about: >
    A new circuit is guaranteed for {value} jumps. The article's prices suggest that 100 was meant.
  value: 1000
circuit_life:
  origin: printed
  about: >
    A new circuit really lasts for a secret number of jumps, {value}. The article's prices suggest
    that 2D10 + 90 was meant.
  secret: yes
  value: 2D10 + 901
salvage_life:
  origin: ours
  about: >
    A salvaged circuit really lasts for {value} percent of its estimated jumps. The article gives no
    roll.
  secret: yes
  value: 5D10 + 70
worn_circuit:
  origin: printed
  about: When a circuit is worn out, this table decides what happens at each try to jump.
  ours: >
    After a no-jump, the ship brakes and stays where it was. The time and the fuel are still spent.
  value:
    dice: D100
    rows: {01-80: no-jump, 81-100: misjump}
rig:
  origin: printed
  about: >
    A technician of level {value.level} or more can jury-rig a circuit from {value.fields} freeze
    fields. The chance is the game's Repair Machinery ({value.base}%, plus {value.per_level}% for
    each level), with the article's modifiers of {value.penalty}% for the rig and
    {value.per_engineer_level}% for each engineer level.
  ours: >
    A failed try also uses up the fields. The rig replaces the old circuit, and lasts for one jump.
  value: {level: 5, fields: 5, base: 40, per_level: 10, penalty: -40, per_engineer_level: 5}
transit_field:
  origin: printed
  about: >
    The transit field works up to {value.window_kmh} km/h above jump speed. If it is raised below
    jump speed, energy sensors can see the ship from {value.sensor_percent}% farther away. It is
    damaged and repaired like a defensive screen.
  value: {window_kmh: 30000, sensor_percent: 20}

breakdown_years:
  origin: parent
  about: Each jump has a 1% chance of a breakdown for every full {value} years of the ship's age.
  ours: A ship ages with the calendar, and a breakdown stays on it until the referee clears it.
  value: 5
overhaul:
  origin: ours
  about: >
    An overhaul takes {value.hours} hours for each atomic engine, less {value.less} by the
    engineer's level, and at least {value.least}. If nobody has Engineering, level
    {value.stand_in} is assumed. On a ship that counts overhauls, the first overdue jump adds
    {value.overdue}% to the chance of a breakdown, and each further jump adds {value.further}% more.
  value: {hours: 60, less: (level)D10, least: 10, stand_in: 1, overdue: 60, further: 20}
ship_stress:
  origin: printed
  about: >
    With this optional rule, each day above ADF 1 adds 1% to the chance of a breakdown for each ADF
    above 1.
  ours: Part of a day counts as a day. The rule also applies above ADF 3.
  value: no
fares:
  origin: parent
  about: >
    For each light-year, a ticket costs {value.first} Cr in first class, {value.journey} Cr in
    journey class and {value.storage} Cr in storage class.
  value: {first: 200, journey: 100, storage: 30}
express:
  origin: printed
  about: >
    An express liner flies at ADF {value.pace}, with astrogators working in shifts. It takes
    {value.time%} of the usual time, and costs {value.fare} times the fare. It needs a direct lane
    between worlds of these populations: {value.populations}.
  ours: A longer trip goes express on the legs that allow it.
  value: {fare: 3, time: 0.5, pace: 2, populations: [H, M]}
