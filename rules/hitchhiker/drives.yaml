# GURPS Hitch Hiker's Guide: eight drives, from Robin Johnson's adaptation.
# Distances are parsecs, speeds parsecs a day, sizes cubic yards and prices dollars.
# In `engine`, `cost`, `mass` and `size` are each engine's; `carries` is the tons that it serves.

checks:
  origin: parent
  about: >
    3D6 at or under effective skill. These totals are critical or always fail, a miss by so many
    is critical too, and below the least skill there is no try. Skill 15 makes 5 a critical
    success, and 16 makes 6 one and 17 a plain failure.
  value: {critical_success: 4, always_fails: 17, critical_miss: 10, least_skill: 3}
rounding:
  origin: ours
  about: >
    A penalty "per" something counts full steps. Engines and damage rolls round up. Where a drive
    names no critical failure, it is a plain one.
stock_skill:
  origin: ours
  about: The skill of whoever does a job for which nobody on the sheet has one.
  value: 14
carousing_default:
  origin: parent
  about: A named Bistromathic helper who has no Carousing rolls against HT with this modifier.
  value: -4
care:
  origin: ours
  about: >
    `treat` cures fatigue, injury and the effects of improbability at once, with no roll. The
    article gives no cures.
scatter:
  origin: ours
  about: >
    It is measured from the intended point, or a flare's from the star that it leaves, on a bearing
    of 1D12 o'clock. A daily drive keeps the day's progress and goes on; any other stays off course
    until it is plotted again.
advice:
  origin: ours
  about: >
    Expected time supposes that a ship flies back from each scatter, and starts again after a
    crash. The hop length or speed that makes it least is among plot's options.

bistromathic:
  origin: printed
  about: +1 for each step of warm-up, to a limit. A failure goes nowhere.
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
  about: The sums take minutes by computer, or so many less IQ by hand.
  ours: How far from the intended point an improbable place lies.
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
  about: A hop to another dimension, which needs a drive of twice the cost, mass and size.
  value: {modifier: -4, wanted_by: 4, mwh_per_cy: 1, fitting: 2}
quark:
  origin: printed
  about: Each engine gives the speed to the tons that it carries, and no ship counts as lighter.
  ours: A crash comes halfway along the day's run, and grounds the ship until the referee clears it.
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
  about: The speed is for as many cubic yards of drive as tons of ship. The price is by size.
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
    Spontaneous Massive Existence Failure: 3D6 and modifiers at or over the target. A botched
    repair adds 1 for each point of skill under the low mark, and takes 1 off from the high.
  value:
    target: 17
    damage: {light: 0, medium: 2, heavy: 4, destroyed: 6}
    low_skill: 11
    high_skill: 20
    cy_per_damage_roll: 1000
flare:
  origin: printed
  about: -1 for each spectral class between the star and the easiest.
  ours: A star of no class in the list counts as the farthest; one of unknown class as the easiest.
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
  about: An hour outside for each parsec and each so many tons. Set-up is minutes for each hour.
  ours: Engines divide the time.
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
  about: A hyperspatial express route divides the time, and limits scatter to that share of the way.
  value: {faster: 10, toll: 1, station_every: 100}
hyperspace_sickness:
  origin: printed
  about: HT, for anyone not in a crash-couch. A miss by so many injures as well as tires.
  ours: One roll serves a whole hop. Fatigue wears off by the parent game's rate of rest.
  value: {curled: 4, fatigue: 1D6, injury: 1D6, injured_by: 5, minutes_per_fatigue: 10}
charm:
  origin: printed
  about: A failure heads for the wrong star for hours, or within a system wastes minutes.
  ours: It takes as long again to undo. A trip within a system makes one roll.
  value:
    engine: {cost: 3500, mass: 0.1, size: 0.1, carries: 1000, mw_per_ton: 0.1}
    speed: 12
    gravities: 1
    astray_hours: 1D6
    astray_minutes: 2D6 * 10
bad_news:
  origin: printed
  about: +1 for each step of Odious Personal Habits, and -1 for each level of Charisma.
  ours: A voyage that loses ground on average is given up after so many days.
  value:
    engine: {cost: 6000, mass: 2, size: 2, mw_per_ton: 0.2}
    speed: 2D6
    setback: 1D6
    critical_setback: 3D6
    odious_points: 5
    reactions: -1
    fine_manoeuvres: -3
    patience_days: 365
