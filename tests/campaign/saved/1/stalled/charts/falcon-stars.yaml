name: The Falcon Stars

systems:
  - {name: Kestrel, hex: 0202, uwp: A565788-C, star: G3 V, fuel: [refined, gas-giant], notes: The port can overhaul a stutterwarp.}
  - {name: Hobby, hex: 0302, uwp: C310444-B, star: M2 V, fuel: [unrefined, gas-giant]}
  - {name: Merlin, hex: 0402, uwp: B778655-D, star: K1 V, fuel: [refined, water], notes: An orbital plant here grows crystals.}
  - {name: Lanner, hex: 0203, uwp: D540310-8, star: K8 V, fuel: [unrefined]}
  - {name: Saker, hex: 0304, uwp: C666521-9, star: G7 V, fuel: [unrefined, water]}
  - {name: Gyr, hex: 0504, uwp: E100200-A, star: M5 V, zone: amber, fuel: [gas-giant]}
  - {name: Peregrine, hex: 0602, uwp: A867899-C, star: F9 V, fuel: [refined, gas-giant]}
