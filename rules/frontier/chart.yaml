# The Frontier of Star Frontiers. One grid square is a light-year, and a lane's stated length
# wins over the grid. Populations are Heavy, Moderate, Light and Outpost.
#
# Ours: the references say nothing of fuel, so a system with an H, M or L world sells it refined.
name: The Frontier
unit: ly
credit: >-
  Compiled from fan references: starfrontiers.us, the Star Frontiers wiki and
  Tom Stephens's Second Sathar War.

systems:
  - name: Prenglar
    at: [19, 20]
    worlds: [{name: Gran Quivera, population: H}, {name: Morgaine's World, population: O}]
    fuel: refined
  - name: Cassidine
    at: [19, 13]
    worlds: [{name: Triad, population: H}, {name: Rupert's Hole, population: M}]
    fuel: refined
  - name: Dixon's Star
    at: [15, 17]
    worlds: [{name: Laco, population: O}]
  - name: Truane's Star
    at: [14, 12]
    worlds: [{name: Pale, population: M}, {name: New Pale, population: L}]
    fuel: refined
  - name: Zebulon
    at: [10, 9]
    worlds: [{name: Volturnus, population: O}]
  - name: Athor
    at: [8, 21]
    worlds: [{name: Yast, population: M}]
    fuel: refined
  - name: Araks
    at: [2, 26]
    worlds: [{name: Hentz, population: H}]
    fuel: refined
  - name: Gruna Garu
    at: [10, 31]
    worlds: [{name: Hargut, population: H}]
    fuel: refined
  - name: Scree Fron
    at: [2, 15]
    worlds: [{name: Hakosoar, population: L}, {name: Histran, population: O}]
    fuel: refined
  - name: Timeon
    at: [23, 27]
    worlds: [{name: Lossend, population: L}]
    fuel: refined
  - name: White Light
    at: [31, 21]
    worlds: [{name: Clarion, population: H}]
    fuel: refined
  - name: Theseus
    at: [35, 30]
    worlds: [{name: Minotaur, population: H}]
    fuel: refined
  - name: Madderly's Star
    at: [26, 15]
    worlds: [{name: Kdikit, population: M}]
    fuel: refined
  - name: K'tsa-Kar
    at: [33, 15]
    worlds: [{name: Kawdl-Kit, population: L}]
    fuel: refined
  - name: K'aken-Kar
    at: [36, 11]
    worlds: [{name: Ken'zah Kit, population: M}]
    fuel: refined
  - name: Kizk-Kar
    at: [32, 5]
    worlds: [{name: Zik-Kit, population: M}]
    fuel: refined
  - name: Fromeltar
    at: [24, 4]
    worlds: [{name: Terledrom, population: H}, {name: Groth, population: L}]
    fuel: refined
  - name: Dramune
    at: [22, 11]
    worlds: [{name: Inner Reach, population: M}, {name: Outer Reach, population: M}]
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
