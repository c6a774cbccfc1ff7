# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Plain Dealing
drive: tachyon
at: Concord
party: yes    # the players' ship
notes: A free trader with a passenger whom the Writ of Seizure would very much like to meet.

# To count money and supplies, remove these # signs.
# funds: 40000
# supplies: 60d

settings:
  computer: 5
  cruise: 10
  top_speed: 15
  breakdown: 2
  off_lane: smuggler          # where the chart has no lane
  courses: [Meridian run=1.5]

# `die` is the size of the trait die that a person rolls.
crew:
  - name: Anouk Reyes
    role: pilot
    scores: {die: 10}
    skills: {piloting: 3, sensors: 2}
  - name: Thaddeus Oke
    role: astrogator
    scores: {die: 8}
    skills: {astrogation: 4, programming: 3}
  - name: Wren
    role: engineer
    scores: {die: 8}
    skills: {tisa-engineering: 3, warp-engineering: 3}
