# The words that describe a world, on arrival and in `chart show`.
# A digit of a Traveller profile that a table does not list is left out of the description.

starports:
  origin: parent
  about: The starport, by the first letter of a Traveller profile.
  value:
    A: an excellent starport
    B: a good starport
    C: a routine starport
    D: a poor starport
    E: a frontier starport
    X: no starport
diameters:
  origin: parent
  about: A world's diameter in kilometres, by its size digit.
  value: {0: 800, 1: 1600, 2: 3200, 3: 4800, 4: 6400, 5: 8000, 6: 9600, 7: 11200, 8: 12800,
    9: 14400, A: 16000, B: 17600, C: 19200, D: 20800, E: 22400, F: 24000}
gravities:
  origin: parent
  about: A world's gravity in g, by its size digit.
  value: {1: 0.05, 2: 0.15, 3: 0.25, 4: 0.35, 5: 0.45, 6: 0.7, 7: 0.9, 8: 1.0, 9: 1.25, A: 1.4}
atmospheres:
  origin: parent
  about: A world's atmosphere, by its atmosphere digit.
  value:
    0: no atmosphere
    1: a trace of atmosphere
    2: very thin, tainted air
    3: very thin air
    4: thin, tainted air
    5: thin air
    6: a standard atmosphere
    7: tainted air
    8: dense air
    9: dense, tainted air
    A: an exotic atmosphere
    B: a corrosive atmosphere
    C: an insidious atmosphere
    D: dense air that is breathable only on high ground
    E: thin air that is breathable only on low ground
    F: an unusual atmosphere
protection:
  origin: parent
  about: What a person needs outdoors, by the atmosphere digit.
  value:
    0: a vacc suit
    1: a vacc suit
    2: a respirator and a filter
    3: a respirator
    4: a filter mask
    7: a filter mask
    9: a filter mask
    A: an air supply
    B: a vacc suit
    C: a vacc suit
water:
  origin: parent
  about: The percentage of the surface that water covers, by the water digit.
  value: {0: 0, 1: 10, 2: 20, 3: 30, 4: 40, 5: 50, 6: 60, 7: 70, 8: 80, 9: 90, A: 100}
seas:
  origin: ours
  about: What covers the surface in place of water, by the atmosphere digit.
  value: {0: ice, 1: ice, A: chemical seas, B: chemical seas, C: chemical seas}
governments:
  origin: parent
  about: A world's government, by its government digit.
  value:
    0: no government
    1: a corporate government
    2: a participating democracy
    3: a self-perpetuating oligarchy
    4: a representative democracy
    5: a feudal technocracy
    6: a captive government
    7: several rival governments
    8: a civil service bureaucracy
    9: an impersonal bureaucracy
    A: a charismatic dictator
    B: a non-charismatic leader
    C: a charismatic oligarchy
    D: a religious dictatorship
    E: a religious autocracy
    F: a totalitarian oligarchy
laws:
  origin: parent
  about: >
    What the law bans, by the law digit. Each level also bans all that the lower levels do. A level
    that is not listed uses the nearest one below it.
  value:
    0: nothing
    1: explosives and poison gas
    2: portable energy weapons and explosives
    3: heavy weapons, energy weapons and explosives
    4: assault weapons and anything heavier
    5: concealable and military weapons
    6: firearms except shotguns and stunners
    7: all firearms except stunners
    8: blades, stunners and all firearms
    9: any weapon outside the home
    A: all weapons
trade_codes:
  origin: parent
  about: What the trade codes of a Traveller world mean. Other remarks are shown as they were written.
  value: {Ag: agricultural, As: asteroid, Ba: barren, De: desert, Fl: fluid oceans, Ga: garden,
    Hi: high population, Ht: high technology, Ic: ice-capped, In: industrial, Lo: low population,
    Lt: low technology, Na: non-agricultural, Ni: non-industrial, Po: poor, Ri: rich, Va: vacuum,
    Wa: water world}
kinds:
  origin: ours
  about: >
    The trade codes that say what kind of world it is, as in "a rich agricultural world". A
    description uses the first two that the world has.
  value: {Ri: rich, Po: poor, Ba: barren, In: industrial, Ag: agricultural, As: asteroid,
    Ic: ice-capped, De: desert, Ga: garden, Wa: ocean}
populations:
  origin: parent
  about: What the `population` letter of a chart's world means, as in Star Frontiers.
  value:
    H: a heavily populated world
    M: a moderately populated world
    L: a lightly populated world
    O: an outpost
trades:
  origin: parent
  about: What the `trade` letters of a chart's world mean. Other words are shown as they were written.
  value: {I: industry, A: agriculture, M: mining}
peoples:
  origin: parent
  about: Words for the `people` of a chart's world. Other words are shown as they were written.
  value: {mixed: of many species}
suns:
  origin: ours
  about: The star of a system that has no Traveller profile, by its spectral class.
  value: {O: a blue sun, B: a blue-white sun, A: a white sun, F: a yellow-white sun,
    G: a yellow sun, K: an orange sun, M: a red sun}
