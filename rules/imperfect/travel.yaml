# Future Imperfect: TISA and tachyon flight, from the game's "Starship Operations" page.
# Parent rules are from the rest of the game's wiki. TN is the target number.

checks:
  origin: parent
  about: >
    The highest of skill-many exploding dice, against a TN. More than half showing 1 is a critical
    failure. Each so many over the TN is a bump. A level harder than difficult adds the step.
  ours: Skill 0 rolls one die, with a modifier. Any typed result is taken, as it may be a card's.
  value: {bump: 4, easy: 3, fair: 5, difficult: 7, step: 2, unskilled: -4}
stock_crew:
  origin: ours
  about: The skill and die of whoever does a job for which nobody on the sheet has a skill.
  value: {skill: 3, die: 8}
routes:
  origin: printed
  about: For each kind of route, the hours to plot each stretch by hand at skill 3, and the TNs.
  value:
    freeway: {hours: 3, course: 5, pilot: 3}
    lane: {hours: 5, course: 5, pilot: 5}
    backroad: {hours: 7, course: 7, pilot: 7}
    smuggler: {hours: 9, course: 7, pilot: 9}
plotting:
  origin: printed
  about: >
    Time is pro rata, by the stretch of light-years. Each level under the usual skill adds as much
    again, and each level over takes a share off. A MultiComp counts skill one higher, and divides
    by its mark plus one.
  value: {stretch: 500, usual_skill: 3, discount: 0.25}
skill_discount:
  origin: ours
  about: >
    compound multiplies each level's discount. linear adds them, which would reach no time at all
    at skill 7, so it stops at a quarter of the time.
  value: compound
speed:
  origin: ours
  about: Cruise and top speeds are in light-years a day. The article names no unit.
course:
  origin: printed
  about: The course TN near a gravity well, and the percent of rush that adds 1 to it.
  value: {near_well: 9, rush_step: 10}
pilot:
  origin: printed
  about: >
    The pilot's TN rises over so many light-years, and with an inaccurate course. It falls with a
    MultiComp whose mark is above the route's TN. Each point of mask is worth so many to pursuers.
  value: {long_jump: 1000, long: 1, inaccurate: 1, computer: -1, mask: 2}
lost:
  origin: printed
  about: >
    A failed pilot whose card is at or under the breakdown number draws again from the whole deck,
    and may be lost in space by its impulse times top speed, in any direction.
  ours: The way there is flown at top speed, and the place is secret until the next jump.
catastrophe:
  origin: ours
  about: >
    The rules for a catastrophic breakdown are unpublished. This is a difficult Warp Engineering
    check, whose failure breaks the warp drive and leaves the ship where it was.
miss:
  origin: printed
  about: An inaccurate jump misses by a card's impulse in cubes of so many light-seconds.
  ours: >
    A narrow window of N divides that by 1 + N. For the height, 1 to 5 o'clock is up. A bearing
    within two hours of a well's is toward it.
  value: {cube_ls: 20}
programming:
  origin: printed
  about: Writing a course has a TN of the base, and 1 more for each step under the standard hours.
  ours: A failure loses the time. The course serves only its own kind of route, up to its length.
  value: {base: 3, step: 0.5}
scan:
  origin: printed
  about: The TN to scan a warp signature, before any modifier for range.
  value: 7
tail:
  origin: printed
  about: The TN to follow a signature, the minutes that add 1, and the cost of not scanning it.
  ours: >
    The first span of minutes is free, and each started one after it counts. The quarry's better
    computer makes it harder. A failure leaves the pursuer where it was.
  value: {base: 9, minutes: 15, unscanned: 2}
bump_modifier:
  origin: ours
  about: What each bump on the scan adds to that TN. As printed it is +1, which punishes a good scan.
  value: -1
tisa:
  origin: printed
  about: >
    Light-seconds a turn at which a ship enters warp, the minutes in a turn, the scales for a
    table, and the share of the speed that naval auxiliaries give.
  value: {warp_ls: 300, turn_minutes: 5, ls_per_inch: 20, ls_per_cm: 10, auxiliary: 0.05}
run_up_gain:
  origin: ours
  about: Light-seconds a turn that a ship gains in each turn of a run-up. The article gives no rate.
  value: 20
detect:
  origin: printed
  about: The TN for another ship in range to see a run-up begin. It is a standard sensors task.
  ours: Standard is read as fair.
  value: 5
abort:
  origin: printed
  about: Difficult TISA Engineering, then difficult Warp Engineering. Each failure breaks that drive.
braking:
  origin: printed
  about: Safe up to the rating, easy up to twice it, and a level harder for each further multiple.
  ours: On a failure the ship sheds only its rating.
triumph:
  origin: ours
  about: >
    The article stops at a card setting each party's task. Here its clock picks from this table,
    at fair difficulty, for a point a success and a point a bump.
  value:
    dice: D12
    rows: {1-3: piloting, 4-6: sensors, 7-9: engineering, 10-12: astrogation}
triumph_points:
  origin: ours
  about: The first party to lead with this many points triumphs.
  value: 5
