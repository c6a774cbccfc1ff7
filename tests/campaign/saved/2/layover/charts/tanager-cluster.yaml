name: The Tanager Cluster

systems:
  - {name: Tanager, hex: 0203, uwp: A667874-C, star: G2 V, fuel: [refined, gas-giant, water]}
  - {name: Shrike, hex: 0302, uwp: C420533-9, star: M1 V, fuel: [unrefined, gas-giant]}
  - {name: Pennyweight, hex: 0105, uwp: B200644-B, star: K5 V, fuel: [refined]}
  - {name: Ostler, hex: 0404, uwp: B564756-A, star: G8 V, fuel: [refined, water]}
  - {name: Cinderfall, hex: 0502, uwp: X8B4000-0, star: F4 V, zone: red, fuel: [gas-giant]}
  - {name: Dry Fork, hex: 0306, uwp: E310202-7, star: M4 V, notes: No fuel of any kind.}
  - {name: Halfway House, hex: 0605, uwp: B000463-C, star: K0 V, fuel: [refined, gas-giant]}
  - {name: Marl, hex: 0507, uwp: D574510-5, star: K3 V, zone: amber, fuel: [unrefined, water]}
  - {name: Verity, hex: 0703, uwp: C788699-8, star: G1 V, fuel: [unrefined, water]}
  - {name: Quoin, hex: 0806, uwp: B552555-B, star: M0 V, fuel: [refined, gas-giant]}
  - {name: Sallow, hex: 0708, uwp: C646421-9, star: K7 V, fuel: [unrefined, gas-giant]}
  - {name: Journey's Rest, hex: 0808, uwp: A866977-D, star: G4 V, fuel: [refined, water]}
  - name: Cache Nine
    hex: 0208
    fuel: [refined]
    secret: yes
    secret-notes: A naval fuel dump, left off the charts and, it seems, off the navy's books.

lanes:
  - {from: Tanager, to: Ostler}
  - {from: Tanager, to: Pennyweight}
  - {from: Ostler, to: Halfway House}
  - {from: Halfway House, to: Quoin}
  - {from: Quoin, to: Journey's Rest}
