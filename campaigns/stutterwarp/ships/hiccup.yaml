# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Hiccup
drive: stutterwarp
at: Kestrel
party: yes    # the players' ship
notes: >
  A racing yacht, built for laps of her own system (try `jump 30au`). Her owner has bet that she can
  reach Merlin. With no `tank` here, fuel is shown but does not limit a trip.

# To count money and supplies, remove these # signs.
# funds: 80000
# supplies: 2y

settings:
  tons: 100
  length: 40
  shops: 1
  overhauled_on_day: -200          # so the next falls due on day 165
  crystals_grown_on_days: [-30]

# Engineers with the same `shift` work together. There is room for one to each ton of drive.
crew:
  - {name: Jory Askew, role: pilot, skills: {piloting: 3, sensors: 1}}
  - {name: Mab Okonkwo, role: chief engineer, scores: {shift: 1}, skills: {stutterwarp: 4}}
  - {name: Linus Tarn, role: engineer, scores: {shift: 1}, skills: {stutterwarp: 3, electronics: 2}}
  - {name: Sefa, role: engineer, scores: {shift: 1}, skills: {stutterwarp: 3}}
  - {name: Old Garrity, role: engineer, scores: {shift: 2}, skills: {stutterwarp: 4}}
  - {name: Bettany Roe, role: engineer, scores: {shift: 2}, skills: {stutterwarp: 3}}
  - {name: Pim, role: apprentice, scores: {shift: 2}, skills: {stutterwarp: 1}}
