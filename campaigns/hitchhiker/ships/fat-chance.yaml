# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Fat Chance
drive: improbability
at: Upper Quibble
party: yes    # the players' ship
notes: Borrowed, in the sense that its owner has not looked in the garage lately.

# To count money and supplies, remove these # signs.
# funds: 20000
# supplies: 20d

settings:
  tons: 200
  volume: 500
  hop: yes

crew:
  - name: Vesper Nought
    role: astrogator
    scores: {IQ: 14, HT: 10}
    skills: {astrogation: 15}
  - name: Mister Tibbs
    role: ship's cat
    scores: {IQ: 4, HT: 12}
