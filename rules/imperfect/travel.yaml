# Future Imperfect: TISA and tachyon flight, from the game's "Starship Operations" page.
# Parent rules are from the rest of the game's wiki. TN is the target number.

checks:
  origin: parent
  about: >
    A character rolls one exploding die for each level of skill, and compares the highest with the
    target number (TN). The TN is {value.easy} for an easy task, {value.fair} for a fair one and
    {value.difficult} for a difficult one. Each harder level adds {value.step}. Every {value.bump}
    points over the TN earn a bump. If more than half of the dice show 1, the roll is a critical
    failure.
  ours: >
    A character with skill 0 rolls one die at {value.unskilled}. You may type any result, because
    players may draw cards instead of rolling.
  value: {bump: 4, easy: 3, fair: 5, difficult: 7, step: 2, unskilled: -4}
stock_crew:
  origin: ours
  about: >
    If nobody aboard has the skill for a job, skill {value.skill} and a D{value.die} are assumed.
  value: {skill: 3, die: 8}
routes:
  origin: printed
  about: >
    The kind of route sets the plotting time and the TNs. To plot {plotting.stretch} ly by hand at
    skill {plotting.usual_skill} takes {value.freeway.hours} hours on a freeway, {value.lane.hours}
    on a lane, {value.backroad.hours} on a backroad and {value.smuggler.hours} on a smuggler's
    route. In the same order, the astrogator's TN is {value.freeway.course}, {value.lane.course},
    {value.backroad.course} or {value.smuggler.course}, and the pilot's TN is {value.freeway.pilot},
    {value.lane.pilot}, {value.backroad.pilot} or {value.smuggler.pilot}.
  value:
    freeway: {hours: 3, course: 5, pilot: 3}
    lane: {hours: 5, course: 5, pilot: 5}
    backroad: {hours: 7, course: 7, pilot: 7}
    smuggler: {hours: 9, course: 7, pilot: 9}
plotting:
  origin: printed
  about: >
    Plotting time grows in proportion to the distance. A route's hours are for {value.stretch} ly at
    skill {value.usual_skill}. Each level of skill below {value.usual_skill} adds the whole time
    again, and each level above takes off {value.discount%} of the time. A MultiComp adds 1 to the
    skill, and divides the time by its mark plus 1.
  value: {stretch: 500, usual_skill: 3, discount: 0.25}
skill_discount:
  origin: ours
  about: >
    This rule says how several levels of skill shorten the plotting time. It is set to {value}. With
    `compound`, each level takes {plotting.discount%} off the time that is left. With `linear`, each
    level takes {plotting.discount%} off the full time, but a quarter of the time always remains.
  value: compound
speed:
  origin: ours
  about: Cruise speed and top speed are in light-years a day. The article gives no unit.
course:
  origin: printed
  about: >
    Near a gravity well, the astrogator's TN is {value.near_well}. Rushing adds 1 to the TN for each
    {value.rush_step}% of the plotting time that is cut.
  value: {near_well: 9, rush_step: 10}
pilot:
  origin: printed
  about: >
    The pilot's TN rises by {value.long} for a jump of more than {value.long_jump} ly, and by
    {value.inaccurate} if the course is inaccurate. It changes by {value.computer} if the
    MultiComp's mark is above the route's TN. Each point of a successful mask adds {value.mask} to a
    pursuer's TN.
  value: {long_jump: 1000, long: 1, inaccurate: 1, computer: -1, mask: 2}
lost:
  origin: printed
  about: >
    A pilot who fails draws a card. If the card does not beat the ship's breakdown number, the pilot
    draws again from the whole deck. If that card also fails, the ship is lost in space. It is
    thrown in a random direction, for the card's impulse times its top speed, in light-years.
  ours: >
    The ship flies there at top speed. The players are not told where it is until the next jump.
catastrophe:
  origin: ours
  about: >
    The game has not published its rules for a catastrophic breakdown. Here the warp engineer makes
    a difficult check (TN {checks.difficult}). On a failure, the warp drive breaks and the ship does
    not move.
miss:
  origin: printed
  about: >
    An inaccurate jump misses its target by {value.cube_ls} light-seconds (one cube) for each point
    of a card's impulse.
  ours: >
    With `--narrow N`, the miss is divided by 1 + N. For the height of the miss, a card at 1 to 5
    o'clock means up. A bearing counts as toward a gravity well if it is within two clock hours of
    the well.
  value: {cube_ls: 20}
programming:
  origin: printed
  about: >
    The TN to write a course in advance is {value.base}, plus 1 for each {value.step} hours by which
    its rating beats the route's standard plotting time.
  ours: >
    On a failure, the time is wasted. A course works only on the kind of route that it was written
    for, and only up to its length.
  value: {base: 3, step: 0.5}
scan:
  origin: printed
  about: The TN to scan a ship's warp signature is {value}, plus any modifier for range.
  value: 7
tail:
  origin: printed
  about: >
    The TN to follow a ship through warp is {value.base}. Each {value.minutes} minutes of delay adds
    1. The TN is {value.unscanned} higher if the ship's signature was not scanned.
  ours: >
    The first {value.minutes} minutes add nothing. After that, part of a period counts as a whole
    one. The TN rises if the ship ahead has the better MultiComp. On a failure, the pursuer does not
    move.
  value: {base: 9, minutes: 15, unscanned: 2}
bump_modifier:
  origin: ours
  about: >
    Each bump on the scan changes the TN to follow the ship by {value}. The article prints +1, but
    that would punish a good scan.
  value: -1
tisa:
  origin: printed
  about: >
    TISA is the drive for flight within a system. A turn lasts {value.turn_minutes} minutes, and a
    ship enters warp at {value.warp_ls} light-seconds (LS) a turn. On the table, an inch is
    {value.ls_per_inch} LS and a centimetre is {value.ls_per_cm} LS. Naval auxiliary drives give
    {value.auxiliary%} of the normal speed.
  value: {warp_ls: 300, turn_minutes: 5, ls_per_inch: 20, ls_per_cm: 10, auxiliary: 0.05}
run_up_gain:
  origin: ours
  about: >
    In each turn of its run-up to warp, a ship's speed rises by {value} light-seconds a turn. The
    article gives no figure.
  value: 20
detect:
  origin: printed
  about: >
    Noticing that a ship in range has begun its run-up is a standard Sensors task, at TN {value}.
  ours: We take a standard task to be a fair one.
  value: 5
abort:
  origin: printed
  about: >
    To abort a run-up, the crew make a TISA Engineering check and then a Warp Engineering check.
    Both are difficult (TN {checks.difficult}). Each failure breaks that drive.
braking:
  origin: printed
  about: >
    A ship can brake safely up to its rating. Braking by up to twice the rating is an easy Piloting
    task (TN {checks.easy}). Each further multiple of the rating adds {checks.step} to the TN.
  ours: On a failure, the ship slows only by its rating.
triumph:
  origin: ours
  about: >
    In each round of a contest, each party draws a card, and the card's clock picks a task from this
    table. The task is fair (TN {checks.fair}). A success scores 1 point, and each bump scores 1
    more. The article says only that a card sets the task.
  value:
    dice: D12
    rows: {1-3: piloting, 4-6: sensors, 7-9: engineering, 10-12: astrogation}
triumph_points:
  origin: ours
  about: The first party that is in the lead with at least {value} points wins the contest.
  value: 5
