# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
name: Second Wind
drive: void
at: Prenglar
notes: >
  A fast freighter, fresh from the yards and mortgaged to the rivets. A consignee at White Light
  will pay double for sealed crates that arrive within twelve days.
tank: 40    # pellets; each engine burns one a jump
fuel: 40
party: yes    # the players' ship
# `gmtravel ship show` lists every setting.
settings:
  adf: 4
  engines: 2
  ion: no
  age: 0
  sick_bay: yes
  freeze_fields: 6
  jumps_between_overhauls: 10

# `precaution: sedate` or `precaution: freeze` makes that a habit on every jump.
crew:
  - name: Ines Okoro
    race: human
    role: captain
    scores: {STR: 45, STA: 50, DEX: 55, RS: 55, INT: 40, LOG: 45, PER: 60, LDR: 55}
    skills: {piloting: 3}
  - name: Tk'ral
    race: vrusk
    role: astrogator
    scores: {STR: 40, STA: 35, DEX: 50, RS: 55, INT: 45, LOG: 65, PER: 40, LDR: 40}
    skills: {astrogation: 3, computer: 6}
  - name: Harrok
    race: yazirian
    role: engineer
    scores: {STR: 40, STA: 35, DEX: 60, RS: 55, INT: 40, LOG: 55, PER: 35, LDR: 45}
    skills: {technician: 5, engineering: 2}
  - name: Ommo
    race: dralasite
    role: medic
    scores: {STR: 55, STA: 55, DEX: 40, RS: 35, INT: 55, LOG: 50, PER: 50, LDR: 40}
    skills: {medical: 3, psycho-social: 2}
  - name: Pell
    race: human
    role: deckhand
    scores: {STR: 60, STA: 40, DEX: 45, RS: 45, INT: 30, LOG: 35, PER: 45, LDR: 30}

# To count money and supplies, remove these # signs.
# funds: 250000
# supplies: 60d
