# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Reasonable Doubt
drive: hyperdrive
at: Little Dithering
party: yes    # the players' ship
notes: >
  A courier, with a parcel for Last Orders that has been ticking in a reassuring way. To try another
  drive on this chart, add --drive quark, say, to any command.

# To count money and supplies, remove these # signs.
# funds: 20000
# supplies: 20d

settings:
  tons: 500
  volume: 800
  couch: [Marjorie Quell]     # there is only the one crash-couch
  curled: [Oolon Pratt]

crew:
  - name: Marjorie Quell
    role: astrogator
    scores: {IQ: 13, HT: 10}
    skills: {astrogation: 14, piloting: 11}
  - name: Oolon Pratt
    role: pilot
    scores: {IQ: 9, HT: 11}
    skills: {piloting: 14, carousing: 13}
  - name: Derek
    role: passenger, by mistake
    scores: {IQ: 10, HT: 9}
