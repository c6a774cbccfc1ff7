# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Margin Call
drive: jump
at: Tanager
party: yes    # the players' ship
notes: A far trader, two payments behind, with a contract to reach Journey's Rest inside four months.
tank: 40    # tons: one jump of two parsecs
fuel: 40

# To count money and supplies, remove these # signs.
# funds: 150000
# supplies: 56d
# price: 36MCr    # the ship's price, which sets the cost of maintenance

settings:
  range: 2
  tons: 200
#  thrust: 1              # G: legs then include the runs to and from 100 diameters
#  purifier: 2            # tons: skimmed fuel is then refined
#  maintained: 001-1105   # maintenance is then counted

crew:
  - {name: Dessa Varn, role: captain, skills: {piloting: 2}}
  - {name: Ilo Marchetti, role: astrogator, skills: {astrogation: 2}}
  - {name: Big Sunniva, role: engineer, skills: {engineering: 3}}
  - {name: Cobb, role: steward}
