# GURPS Hitch Hiker's Guide: eight drives, from Robin Johnson's adaptation.
# Distances are parsecs, speeds parsecs a day, sizes cubic yards and prices dollars.
# In `engine`, `cost`, `mass` and `size` are each engine's; `carries` is the tons that it serves.

checks:
  origin: parent
  about: >
    A roll succeeds if 3D6 is at or under the effective skill. A roll of {value.critical_success} or
    less is a critical success. A roll of {value.always_fails} or more, or a miss by
    {value.critical_miss} or more, is a critical failure. At skill 15, a 5 is also a critical
    success. At skill 16, so is a 6, and a 17 is an ordinary failure. Nobody can try with a skill
    under {value.least_skill}.
  value: {critical_success: 4, always_fails: 17, critical_miss: 10, least_skill: 3}
rounding:
  origin: ours
  about: >
    A penalty for each step of distance or time counts only full steps. The numbers of engines and
    damage rolls are rounded up. If a drive has no rule for a critical failure, it counts as an
    ordinary failure.
stock_skill:
  origin: ours
  about: If nobody in the crew has the skill for a job, a skill of {value} is assumed.
  value: 14
carousing_default:
  origin: parent
  about: >
    A named Bistromathic helper who has no Carousing skill rolls against HT, with a modifier of
    {value}.
  value: -4
care:
  origin: ours
  about: >
    `treat` cures fatigue, injury and the effects of improbability at once, with no roll. The
    article gives no cures.
scatter:
  origin: ours
  about: >
    A ship that goes off course misses its target in the direction of 1D12 o'clock. For a flare
    rider, the distance is measured from the star that it left. A drive that rolls each day keeps
    that day's progress and flies on. With any other drive, the ship stays off course until a new
    course is plotted.
advice:
  origin: ours
  about: >
    The expected time assumes that a ship flies back each time it goes off course, and starts again
    after a crash. `plot` suggests the hop length or speed with the shortest expected time.

bistromathic:
  origin: printed
  about: >
    The Bistromathic drive flies {value.speed} parsecs a day. The roll is at -1 for each
    {value.parsecs_per_penalty} parsecs, and +1 for each {value.warmup_minutes} minutes of warm-up,
    up to +{value.most_warmup_bonus}. After a failure, the ship does not move.
  value:
    engine: {cost: 20000, mass: 4, size: 6, carries: 1000, mw_per_ton: 0.01}
    speed: 7200000
    parsecs_per_penalty: 100
    warmup_minutes: 10
    most_warmup_bonus: 6
    downtime_minutes: 1D6 * 30
    lands_within_au: 0.1
improbability:
  origin: printed
  about: >
    The Improbability drive flies {value.speed} parsecs a day. The roll is at -1 for each
    {value.parsecs_per_penalty} parsecs. The calculation takes {value.computer_minutes} minutes by
    computer, or {value.hand_minutes} minutes minus IQ by hand.
  ours: After a failure, the ship is {value.scatter} parsecs from its target.
  value:
    engine: {cost: 10000, mass: 1, size: 2, mw_per_cy: 0.1}
    speed: 30000
    parsecs_per_penalty: 100
    computer_minutes: 5
    hand_minutes: 30
    scatter: 1D6 * 100
    repair_modifier: -4
probability_hop:
  origin: printed
  about: >
    A hop to another dimension is rolled at {value.modifier}. A success by {value.wanted_by} or more
    reaches the dimension that was wanted. The drive needs {value.fitting} times the usual cost,
    mass and size.
  value: {modifier: -4, wanted_by: 4, mwh_per_cy: 1, fitting: 2}
quark:
  origin: printed
  about: >
    Each Quark engine moves {value.tons} tons at {value.speed} parsecs a day. A lighter ship is no
    faster. The daily roll is at -1 for each {value.parsecs_per_penalty} parsecs flown that day.
  ours: >
    A crash happens halfway through the day's flight. The ship cannot fly until the referee clears
    the crash.
  value:
    engine: {cost: 10000, mass: 1, size: 1, mw_per_ton: 1}
    speed: 30
    tons: 1000
    most_speed: 15000
    parsecs_per_penalty: 10
    scatter: 2D6
    piloting_modifier: -5
    fine_manoeuvres: -2
black_hole:
  origin: printed
  about: >
    The Black Hole drive flies {value.speed} parsecs a day if it has one cubic yard for each ton of
    the ship. It costs ${value.cost} for each {value.size} cubic yards.
  value:
    cost: 1000000
    size: 1000
    speed: 100
    most_speed: 10000
    scatter: (missed)D6
    unpowered_modifier: -3
smef:
  origin: printed
  about: >
    A Spontaneous Massive Existence Failure happens if 3D6 plus modifiers is {value.target} or more.
    A botched repair adds 1 for each point of skill under {value.low_skill}. A skill of
    {value.high_skill} or more subtracts 1.
  value:
    target: 17
    damage: {light: 0, medium: 2, heavy: 4, destroyed: 6}
    low_skill: 11
    high_skill: 20
    cy_per_damage_roll: 1000
flare:
  origin: printed
  about: >
    A flare rider flies {value.speed} parsecs a day, for up to {value.range} parsecs. The roll is at
    -1 for each step between the star's spectral class and class {value.easiest}.
  ours: >
    A star whose class is not in the list counts as the hardest. A star whose class is unknown
    counts as the easiest.
  value:
    engine: {cost: 9000, mass: 20, size: 1, mw: 200}
    speed: 24
    range: 12
    wait_minutes: 3D6 * 10
    classes: OBAFGKM
    easiest: G
    scatter: 2D6
hyperdrive:
  origin: printed
  about: >
    Outside the ship, one hour passes for each parsec and each {value.tons} tons. The minutes of
    set-up are {value.setup_minutes} for each of those hours. The roll is at -1 for each
    {value.hours_per_penalty} hours.
  ours: The time is divided by the number of engines.
  value:
    engine: {cost: 8000, mass: 2, size: 3}
    tons: 1000
    setup_minutes: 1
    hours_per_penalty: 24
    scatter: (engines)D6
    mwh_per_ton_parsec: 0.01
    clear_of_star_au: 0.1
    clear_of_planet_au: 0.01
express:
  origin: printed
  about: >
    A hyperspatial express route is {value.faster} times as fast. The ship can go off course by no
    more than the trip's length divided by {value.faster}.
  value: {faster: 10, toll: 1, station_every: 100}
hyperspace_sickness:
  origin: printed
  about: >
    Anyone who is not in a crash-couch rolls against HT, at +{value.curled} if curled up. A failure
    costs {value.fatigue} fatigue. A miss by {value.injured_by} or more also causes {value.injury}
    injury.
  ours: >
    Each person rolls once for a hop. One point of fatigue wears off every
    {value.minutes_per_fatigue} minutes, as in GURPS.
  value: {curled: 4, fatigue: 1D6, injury: 1D6, injured_by: 5, minutes_per_fatigue: 10}
charm:
  origin: printed
  about: >
    The Charm drive flies {value.speed} parsecs a day. After a failure, the ship heads for the wrong
    star for {value.astray_hours} hours. Within a system, a failure wastes {value.astray_minutes}
    minutes.
  ours: >
    Flying back from the wrong star takes the same time again. A trip within a system needs one
    roll.
  value:
    engine: {cost: 3500, mass: 0.1, size: 0.1, carries: 1000, mw_per_ton: 0.1}
    speed: 12
    gravities: 1
    astray_hours: 1D6
    astray_minutes: 2D6 * 10
bad_news:
  origin: printed
  about: >
    The Bad News drive flies {value.speed} parsecs on a good day. The roll is at +1 for each
    {value.odious_points} points of Odious Personal Habits, and -1 for each level of Charisma. A
    failure sends the ship back {value.setback} parsecs.
  ours: >
    If the ship loses ground on an average day, the crew gives up after {value.patience_days} days.
    `--speed` limits the parsecs gained on a good day, but not the parsecs lost on a bad day.
  value:
    engine: {cost: 6000, mass: 2, size: 2, mw_per_ton: 0.2}
    speed: 2D6
    setback: 1D6
    critical_setback: 3D6
    odious_points: 5
    reactions: -1
    fine_manoeuvres: -3
    patience_days: 365
