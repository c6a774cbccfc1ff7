# The stutterwarp for Traveller, from Mike Kanssen's article in Freelance Traveller.

tasks:
  origin: ours
  about: >
    This rule chooses the list of target numbers for tasks, because the article's names for tasks
    match no edition of Traveller. It is set to {value}. The choices are `standard` and
    `megatraveller`. With `megatraveller`, nearly every crew that flies between stars dies.
  value: standard
ladders:
  origin: ours
  about: >
    A task is a roll of 2D6 plus DMs. On the standard list, the target is {value.standard.easy} for
    an easy task, {value.standard.routine} for routine, {value.standard.hard} for hard,
    {value.standard.formidable} for formidable and {value.standard.impossible} for impossible.
    Beating the target by {value.standard.spectacular} is a spectacular success. Missing it by the
    list's `disaster` number is a spectacular failure. If the list has no such number, a failure
    with a natural 2 is spectacular.
  value:
    standard: {easy: 4, routine: 6, hard: 8, formidable: 10, impossible: 12, spectacular: 4}
    megatraveller:
      {easy: 3, routine: 7, hard: 11, formidable: 15, impossible: 19, spectacular: 2, disaster: 2}
crew:
  origin: printed
  about: >
    Engineers work in shifts of {value.shift_hours} hours. A shift's DM is its total skill divided
    by twice the ship's size code. Each doubling of the cycle time (`--safety`) adds {value.safety}.
    Each missed overhaul gives {value.missed_overhaul}, and a shift with no skill has
    {value.unskilled}.
  ours: >
    The DM is rounded down. The size code comes from High Guard. An unskilled crew rolls twice for
    mishaps.
  value: {safety: 1, missed_overhaul: -2, unskilled: -2, shift_hours: 8}
stock_crew:
  origin: ours
  about: >
    If nobody aboard has the skills, one shift of engineers with skills {value.engineers} is
    assumed, and a pilot with skill {value.pilot}.
  value: {engineers: [3, 3, 2], pilot: 2}
design:
  origin: printed
  about: >
    The drive takes {value.share%} of the hull's tons, and at least {value.least_tons} tons. It costs
    MCr{value.mcr_per_ton} a ton, and needs TL {value.tech_level}. The hull needs one node for each
    {value.node_metres} metres of its length.
  value: {share: 0.03, least_tons: 2, mcr_per_ton: 12, node_metres: 45, tech_level: 12}
shop:
  origin: printed
  about: >
    An overhaul shop aboard takes {value.tons} tons, costs MCr{value.mcr} and needs a model
    {value.computer} computer. Each year it costs {value.upkeep%} of the drive's price to run.
  value: {tons: 20, mcr: 40, computer: 5, upkeep: 0.03}
micrometeorite_shield:
  origin: ours
  about: >
    If this rule is on, micrometeorites cannot hit a ship of TL 16 or more. It is set to {value}.
    The article only suggests the idea.
  value: no
fuel:
  origin: printed
  about: >
    For each ton of drive, raising the field uses {value.to_raise} tons of fuel, and each 24 hours
    of flight uses {value.per_day} more.
  ours: >
    Part of a day uses part of a day's fuel. The time that the field takes to rise and fade is not
    counted.
  value: {to_raise: 2, per_day: 1}
deadly:
  origin: printed
  about: >
    The ship is destroyed if it uses the stutterwarp in an atmosphere, with a black globe raised, or
    with a jump drive aboard.
  ours: Such a trip is refused. If you allow it with `--override`, you decide what happens.
field_minutes:
  origin: printed
  about: >
    The field takes {value} minutes to rise before a trip, and {value} minutes to fade after it.
    While it is up, passive sensors and incoming signals work only with enough computing power.
  value: 30
speed:
  origin: printed
  about: >
    The drive makes {value.nanojumps_per_au} nanojumps to cross one AU. At best, an AU within a
    system takes {value.seconds_per_au} seconds, and a parsec between stars takes
    {value.days_per_parsec} days.
  ours: >
    The article gives three top speeds that disagree. Each part of the rules uses the speed that is
    printed with it.
  value: {nanojumps_per_au: 35197, seconds_per_au: 0.03, days_per_parsec: 25}
meander:
  origin: printed
  about: >
    A ship does not fly straight, and the extra distance is called its meander. In percent, it is
    {value.near_planet.percent} near a planet, {value.in_system.percent} elsewhere in a system, and
    {value.between_stars.percent} between stars. To avoid a mishap, the pilot must make a
    {value.near_planet.task} task near a planet, or a {value.in_system.task} task elsewhere in a
    system.
  value:
    near_planet: {percent: "max(10, 6D + 6 - skill)", task: hard}
    in_system: {percent: "max(5, 4D + 2 - skill)", task: routine}
    between_stars: {percent: "max(0, 3D - skill)"}
diameters:
  origin: printed
  about: >
    Within {value.nanojump} diameters of a planet, each nanojump is rolled separately. Within
    {value.near} diameters, the ship counts as near the planet, and piloting is harder.
  value: {nanojump: 10, near: 100}
in_system:
  origin: printed
  about: >
    Within a system, the engineers roll a {value.task} task each shift. On a failure, the drive
    slows to a cycle every {value.failure.minutes} min, and the crew may stop after
    {value.failure.percent} percent of the way. If they press on, each cycle takes
    {value.failure.press_on_hours} h. On a spectacular failure, those figures are
    {value.spectacular.minutes} min, {value.spectacular.percent} percent and
    {value.spectacular.press_on_hours} h.
  ours: After a failure, the drive stays slow until it is serviced.
  value:
    task: hard
    failure: {minutes: 1, percent: 1D * 10, press_on_hours: 1}
    spectacular: {minutes: 2D, percent: 1D * 5, press_on_hours: 1D}
between_stars:
  origin: printed
  about: >
    Between stars, the weakest shift rolls one {value.task} task, at {value.per_parsec} for each
    parsec after the first. A spectacular success multiplies the best time by {value.spectacular}.
    Any other success multiplies it by {value.success}, where `short` is how far the roll fell short
    of spectacular. On a failure, the drive stalls after {value.percent} percent of a parsec, and
    each cycle then takes {value.press_on_hours} hours. A spectacular failure destroys the ship.
  ours: >
    Part of a parsec counts as a whole one. Until the drive stalls, the ship flies at its best
    speed.
  value:
    task: impossible
    per_parsec: -1
    spectacular: 1D
    success: 1 + (short)D
    percent: 2D
    press_on_hours: 2D
roll_each_shift:
  origin: printed
  about: >
    If this rule is on, the engineers roll every shift between stars, as they do within a system. It
    is set to {value}. The article offers the single roll as a short cut.
  value: no
mishaps:
  origin: printed
  about: Roll {value.dice} on this table to see what else goes wrong when the drive stalls.
  value:
    dice: 1D
    rows: {1: sensors, 2: overheat, 3: none, 4: service, 5: hit, 6: hits}
mishap_dice:
  origin: printed
  about: >
    A drive that overheats takes {value.overheat_hours} hours to cool. A shower of micrometeorites
    makes {value.hits} hits.
  ours: The drive has to cool only once, and not after every nanojump.
  value: {overheat_hours: 1D, hits: 1D}
piloting_mishaps:
  origin: ours
  about: >
    The article lets the referee decide what happens when the pilot fails. These are suggestions.
  value:
    - The ship comes out inside a traffic lane, and a very large freighter has opinions.
    - A nanojump gathers up a cloud of ice, which is now melting all over the hold.
    - The ship overshoots into a naval exclusion zone, glowing like a beacon.
    - A whiff of a gas giant's outer air comes aboard. The filters will need changing.
    - The field shaves an aerial off a navigation buoy, whose owner has the recording.
    - The ship stops at the wrong moon. It looks just like the right one.
combat_hit:
  origin: printed
  about: >
    A combat hit on the sensors or a drive also damages the stutterwarp on a roll of {value} or
    more.
  ours: The roll is 1D6.
  value: 4
upkeep:
  origin: printed
  about: >
    Each attempt at a repair takes time and needs a task. Servicing the drive is
    {value.service.task} and takes {value.service.hours} hours. Repairing the sensors is
    {value.sensors.task} and takes {value.sensors.hours} hours. Growing crystals is
    {value.crystals.task} and takes {value.crystals.hours} hours. An overhaul is
    {value.overhaul.task} and takes {value.overhaul.hours} hours.
  ours: >
    The DM is the best engineer's skill. For the sensors, it is the best Electronics or Sensors
    skill.
  value:
    service: {task: formidable, hours: 3}
    sensors: {task: routine, hours: 4}
    crystals: {task: formidable, hours: 336}
    overhaul: {task: formidable, hours: 48}
overhaul:
  origin: printed
  about: >
    The drive needs an overhaul every {value.days} days. One shop can grow {value.sets} sets of
    crystals at once. The drive cannot be used during an overhaul, until the last
    {value.usable_hours} hours of each attempt.
  value: {days: 365, sets: 3, usable_hours: 2}
nanojump:
  origin: ours
  about: >
    The article's tables for a single nanojump are lost, so these replace them. 1D6 gives the
    direction of the error, in steps of {value.direction_degrees} degrees around the line of flight.
    2D6 gives its size, which is {value.deviation_degrees} degrees for each point away from 7. As
    printed, the pilot may move that roll by their skill, or by {value.farther_shift} times their
    skill at {diameters.nanojump} diameters or more.
  value: {direction_degrees: 60, deviation_degrees: 15, farther_shift: 4}
