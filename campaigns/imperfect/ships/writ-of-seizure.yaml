# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
# `gmtravel ship show` lists every setting.
name: Writ of Seizure
drive: tachyon
at: Concord
party: no    # so all that it does is secret from the players
notes: >
  A revenue cutter. After the Plain Dealing jumps, try `imperfect scan` and `imperfect tail`, each
  with --ship writ.

# To count money and supplies, remove these # signs.
# funds: 40000
# supplies: 60d

settings:
  computer: 6
  cruise: 12
  top_speed: 18
  auxiliaries: yes

crew:
  - name: Commander Hale
    role: pilot
    scores: {die: 10}
    skills: {piloting: 4, astrogation: 3}
  - name: Ensign Brisk
    role: sensor officer
    scores: {die: 10}
    skills: {sensors: 4}
