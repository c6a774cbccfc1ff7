# The Frontier of Star Frontiers. One grid square is a light-year, and a lane's stated length
# wins over the grid. Populations are Heavy, Moderate, Light and Outpost.
#
# Parent: each world's people, trade, gravity and day are from the system brief on starfrontiers.us.
# Trade is Industry, Agriculture or Mining.
#
# Ours: the references say nothing of fuel, so a system with an H, M or L world sells it refined.
name: The Frontier
unit: ly
credit: >-
  Compiled from fan references: starfrontiers.us, the Star Frontiers wiki and
  Tom Stephens's Second Sathar War. The worlds' people, trade, gravity and days are from the
  system brief on starfrontiers.us.

systems:
  - name: Prenglar
    at: [19, 20]
    worlds:
      - {name: Gran Quivera, population: H, people: mixed, trade: I, gravity: 1.0, day_hours: 15}
      - {name: Morgaine's World, population: O, people: Human, gravity: 1.5, day_hours: 40}
    fuel: refined
  - name: Cassidine
    at: [19, 13]
    worlds:
      - {name: Triad, population: H, people: mixed, trade: I, gravity: 1.1, day_hours: 30}
      - {name: Rupert's Hole, population: M, people: Human, trade: [I, A], gravity: 0.9, day_hours: 20}
    fuel: refined
  - name: Dixon's Star
    at: [15, 17]
    worlds:
      - {name: Laco, population: O, people: Human, gravity: 1.4, day_hours: 60}
  - name: Truane's Star
    at: [14, 12]
    worlds:
      - {name: Pale, population: M, people: mixed, trade: [I, M], gravity: 0.9, day_hours: 55}
      - {name: New Pale, population: L, people: Human, trade: A, gravity: 1.4, day_hours: 20}
    fuel: refined
  - name: Zebulon
    at: [10, 9]
    worlds:
      - {name: Volturnus, population: O, people: mixed, gravity: 1.0, day_hours: 24}
  - name: Athor
    at: [8, 21]
    worlds:
      - {name: Yast, population: M, people: Yazirian, trade: A, gravity: 1.0, day_hours: 15}
    fuel: refined
  - name: Araks
    at: [2, 26]
    worlds:
      - {name: Hentz, population: H, people: Yazirian, trade: I, gravity: 0.7, day_hours: 25}
    fuel: refined
  - name: Gruna Garu
    at: [10, 31]
    worlds:
      - {name: Hargut, population: H, people: Yazirian, trade: M, gravity: 1.1, day_hours: 20}
    fuel: refined
  - name: Scree Fron
    at: [2, 15]
    worlds:
      - {name: Hakosoar, population: L, people: Yazirian, trade: [A, I], gravity: 0.9, day_hours: 50}
      - {name: Histran, population: O, people: Yazirian, gravity: 0.6, day_hours: 25}
    fuel: refined
  - name: Timeon
    at: [23, 27]
    worlds:
      - {name: Lossend, population: L, people: Human, trade: [A, I], gravity: 0.7, day_hours: 70}
    fuel: refined
  - name: White Light
    at: [31, 21]
    worlds:
      - {name: Clarion, population: H, people: Human, trade: M, gravity: 1.0, day_hours: 50}
    fuel: refined
  - name: Theseus
    at: [35, 30]
    worlds:
      - {name: Minotaur, population: H, people: Human, trade: I, gravity: 1.2, day_hours: 15}
    fuel: refined
  - name: Madderly's Star
    at: [26, 15]
    worlds:
      - {name: Kdikit, population: M, people: Human, trade: [I, A], gravity: 1.0, day_hours: 30}
    fuel: refined
  - name: K'tsa-Kar
    at: [33, 15]
    worlds:
      - {name: Kawdl-Kit, population: L, people: Vrusk, gravity: 0.7, day_hours: 30}
    fuel: refined
  - name: K'aken-Kar
    at: [36, 11]
    worlds:
      - {name: Ken'zah Kit, population: M, people: Vrusk, trade: A, gravity: 0.9, day_hours: 25}
    fuel: refined
  - name: Kizk-Kar
    at: [32, 5]
    worlds:
      - {name: Zik-Kit, population: M, people: Vrusk, trade: [I, M], gravity: 1.0, day_hours: 65}
    fuel: refined
  - name: Fromeltar
    at: [24, 4]
    worlds:
      - {name: Terledrom, population: H, people: [Dralasite, Vrusk], trade: I, gravity: 1.0, day_hours: 60}
      - {name: Groth, population: L, people: Dralasite, trade: A, gravity: 1.2, day_hours: 45}
    fuel: refined
  - name: Dramune
    at: [22, 11]
    worlds:
      - {name: Inner Reach, population: M, people: Dralasite, trade: [A, I], gravity: 0.8, day_hours: 20}
      - {name: Outer Reach, population: M, people: mixed, trade: [I, M], gravity: 1.0, day_hours: 35}
    fuel: refined

lanes:
  - {from: Prenglar, to: Cassidine, length: 7}
  - {from: Prenglar, to: Dixon's Star, length: 5}
  - {from: Prenglar, to: Timeon, length: 8}
  - {from: Prenglar, to: Athor, length: 11}
  - {from: Prenglar, to: Gruna Garu, length: 14}
  - {from: Cassidine, to: Dramune, length: 4}
  - {from: Cassidine, to: Madderly's Star, length: 7}
  - {from: Dixon's Star, to: Truane's Star, length: 5}
  - {from: Truane's Star, to: Zebulon, length: 5}
  - {from: Athor, to: Araks, length: 8}
  - {from: Araks, to: Gruna Garu, length: 9}
  - {from: Araks, to: Scree Fron, length: 11}
  - {from: Timeon, to: White Light, length: 10}
  - {from: White Light, to: Theseus, length: 10}
  - {from: White Light, to: Madderly's Star, length: 8}
  - {from: White Light, to: K'tsa-Kar, length: 6}
  - {from: K'tsa-Kar, to: K'aken-Kar, length: 5}
  - {from: K'aken-Kar, to: Kizk-Kar, length: 7}
  - {from: Kizk-Kar, to: Fromeltar, length: 8}
  - {from: Fromeltar, to: Dramune, length: 7}
