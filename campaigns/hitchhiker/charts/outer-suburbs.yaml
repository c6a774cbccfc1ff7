name: The Outer Suburbs
unit: pc

systems:
  - {name: Little Dithering, at: [0, 0], star: G2 V, notes: Twinned with itself.}
  - {name: Upper Quibble, at: [8, 5], star: K1 V, notes: Home of the galaxy's longest-running point of order.}
  - {name: Nether Quibble, at: [10, -4], star: M3 V, notes: It disputes Upper Quibble's point of order.}
  - {name: Tepid, at: [18, 2], star: G8 V, notes: A spa world. The waters are said to be.}
  - {name: Grand Junction, at: [27, 7], star: F5 V, notes: All change.}
  - {name: Lesser Evil, at: [24, 17], star: A0 V, zone: amber}
  - {name: Foregone, at: [36, 1], star: K4 V}
  - {name: Small Print, at: [38, 13], star: M0 V, notes: Terms apply.}
  - {name: Wits' End, at: [46, 7], star: G0 V}
  - {name: Outer Patience, at: [55, 13], star: K7 V}
  - {name: Last Orders, at: [65, 11], star: B8 V, notes: It is always ten to eleven here.}
  - name: Somebody Else's Planet
    at: [44, 22]
    star: G5 V
    secret: yes
    secret-notes: It is in plain view. Nobody feels that it is their place to mention it.

lanes:
  - {from: Little Dithering, to: Upper Quibble}
  - {from: Upper Quibble, to: Tepid}
  - {from: Tepid, to: Grand Junction}
  - {from: Grand Junction, to: Wits' End, kind: express}
  - {from: Wits' End, to: Last Orders, kind: express}
