name: The Concord Reach
unit: ly

systems:
  - {name: Concord, at: [0, 0, 0], star: G2 V, notes: It is the capital of this sector.}
  - {name: Meridian, at: [120, 30, 10], star: F8 V, notes: It is the capital of the next sector.}
  - {name: Tollgate, at: [40, -35, -5], star: K2 V}
  - {name: Ashlar, at: [25, 55, 20], star: K5 V}
  - {name: Farthing, at: [85, -50, -25], star: M1 V}
  - {name: Gannet, at: [70, 85, 35], star: G9 V, zone: amber}
  - {name: Port Solace, at: [165, -10, -10], star: G5 V}
  - {name: Tern, at: [160, 75, 30], star: M3 V}
  - name: Nobody's Business
    at: [125, -80, -40]
    star: M5 V
    secret: yes
    secret-notes: A smugglers' market. The passenger knows the way.

lanes:
  - {from: Concord, to: Meridian, kind: freeway}
  - {from: Concord, to: Tollgate, kind: lane}
  - {from: Concord, to: Ashlar, kind: lane}
  - {from: Meridian, to: Port Solace, kind: lane}
  - {from: Meridian, to: Tern, kind: lane}
  - {from: Tollgate, to: Farthing, kind: backroad}
  - {from: Ashlar, to: Gannet, kind: backroad}
  - {from: Farthing, to: Nobody's Business, kind: smuggler}
