# The stutterwarp for Traveller, from Mike Kanssen's article in Freelance Traveller.

tasks:
  origin: ours
  about: >
    Which ladder to use. The article's task names match no edition. megatraveller is that
    edition's, and kills nearly every interstellar crew.
  value: standard
ladders:
  origin: ours
  about: >
    2D + DM against each difficulty. Making it by `spectacular` is a spectacular success. Missing
    it by `disaster` is a spectacular failure; with none given, a natural 2 that fails is one.
  value:
    standard: {easy: 4, routine: 6, hard: 8, formidable: 10, impossible: 12, spectacular: 4}
    megatraveller:
      {easy: 3, routine: 7, hard: 11, formidable: 15, impossible: 19, spectacular: 2, disaster: 2}
crew:
  origin: printed
  about: >
    A shift's summed skill over twice the ship's size code is its DM, with these for each doubling
    of cycle time, each missed overhaul, and having no skill.
  ours: The rounding down, the High Guard size code, and rolling an unskilled crew's mishaps twice.
  value: {safety: 1, missed_overhaul: -2, unskilled: -2, shift_hours: 8}
stock_crew:
  origin: ours
  about: The skills of the shift and the pilot who stand in if nobody on the sheet has theirs.
  value: {engineers: [3, 3, 2], pilot: 2}
design:
  origin: printed
  about: The drive's share of the hull and least tons, its MCr a ton, and the metres to a node.
  value: {share: 0.03, least_tons: 2, mcr_per_ton: 12, node_metres: 45, tech_level: 12}
shop:
  origin: printed
  about: An overhaul shop aboard, and its yearly share of the drive's cost.
  value: {tons: 20, mcr: 40, computer: 5, upkeep: 0.03}
micrometeorite_shield:
  origin: ours
  about: From TL 16, drop the mishaps that are micrometeorite hits. The article only wonders about it.
  value: no
fuel:
  origin: printed
  about: Times the drive's tons to raise the field, and for each 24 hours under way.
  ours: It is pro rata, and the field's own hour is not counted.
  value: {to_raise: 2, per_day: 1}
deadly:
  origin: printed
  about: An atmosphere, a raised black globe or a jump drive aboard is the end of the ship.
  ours: Each bars a trip. If the referee overrides that, what follows is their call.
field_minutes:
  origin: printed
  about: For the field to rise, and again for it to fade.
  value: 30
speed:
  origin: printed
  about: Nanojumps to an AU, the best seconds an AU in a system, and the best days a parsec.
  ours: The article gives three top speeds that disagree. Each section of the rules keeps its own.
  value: {nanojumps_per_au: 35197, seconds_per_au: 0.03, days_per_parsec: 25}
meander:
  origin: printed
  about: The percent that piloting adds to the distance, and the task that avoids a mishap.
  value:
    near_planet: {percent: "max(10, 6D + 6 - skill)", task: hard}
    in_system: {percent: "max(5, 4D + 2 - skill)", task: routine}
    between_stars: {percent: "max(0, 3D - skill)"}
diameters:
  origin: printed
  about: Planetary diameters within which each nanojump is rolled alone, and within which it is near.
  value: {nanojump: 10, near: 100}
in_system:
  origin: printed
  about: >
    A task each shift. After a failure, the minutes a cycle, the percent of the way at which the
    crew may stop, and the hours a cycle if they press on.
  ours: A failure holds until a service.
  value:
    task: hard
    failure: {minutes: 1, percent: 1D * 10, press_on_hours: 1}
    spectacular: {minutes: 2D, percent: 1D * 5, press_on_hours: 1D}
between_stars:
  origin: printed
  about: >
    One task, on the weakest shift, and what the time is multiplied by. After a failure, the
    percent of a parsec flown, and the hours a cycle. A spectacular failure loses the ship.
  ours: A started parsec counts. What is flown before a stall is flown at the best speed.
  value:
    task: impossible
    per_parsec: -1
    spectacular: 1D
    success: 1 + (short)D
    percent: 2D
    press_on_hours: 2D
roll_each_shift:
  origin: printed
  about: Roll between stars as within a system. The article offers the single roll as a short cut.
  value: no
mishaps:
  origin: printed
  about: What else goes wrong when the drive stalls.
  value:
    dice: 1D
    rows: {1: sensors, 2: overheat, 3: none, 4: service, 5: hit, 6: hits}
mishap_dice:
  origin: printed
  about: The hours that it takes to shed the energy, and the number of hits.
  ours: The energy is shed once, and not at every nanojump.
  value: {overheat_hours: 1D, hits: 1D}
piloting_mishaps:
  origin: ours
  about: Prompts for a failed piloting task, which the article leaves to the referee.
  value:
    - The ship comes out inside a traffic lane, and a very large freighter has opinions.
    - A nanojump gathers up a cloud of ice, which is now melting all over the hold.
    - The ship overshoots into a naval exclusion zone, glowing like a beacon.
    - A whiff of a gas giant's outer air comes aboard. The filters will need changing.
    - The field shaves an aerial off a navigation buoy, whose owner has the recording.
    - The ship stops at the wrong moon. It looks just like the right one.
combat_hit:
  origin: printed
  about: A sensor or drive hit also harms the stutterwarp on this roll or more.
  ours: It is rolled on 1D.
  value: 4
upkeep:
  origin: printed
  about: The task, and the hours that each try takes.
  ours: The DM is the best engineer's skill; for the sensors, the best Electronics or Sensors.
  value:
    service: {task: formidable, hours: 3}
    sensors: {task: routine, hours: 4}
    crystals: {task: formidable, hours: 336}
    overhaul: {task: formidable, hours: 48}
overhaul:
  origin: printed
  about: The days between overhauls, and the sets of crystals that one shop can grow at once.
  value: {days: 365, sets: 3}
nanojump:
  origin: ours
  about: >
    The article's tables are lost. The direction is in steps round the line of flight, and the
    deviation is so many degrees for each point from 7. The pilot's shift is printed, and is so
    many times as much from 10 diameters out.
  value: {direction_degrees: 60, deviation_degrees: 15, farther_shift: 4}
