# How fast word travels. Where a drive is listed under neither, it goes by stock ship.

subspace:
  origin: parent
  about: In Star Frontiers, a subspace message crosses a light-year in an hour.
  ours: The distance is that of `chart distance`; failing that, along the lanes.
  value: {drives: [void], hours_per_ly: 1}
boats:
  origin: ours
  about: >
    In Traveller, an express boat takes a week over any lane on the chart. Elsewhere a trader takes
    a fortnight for a jump of up to 2 parsecs. News goes by the quickest mix.
  value:
    drives: [jump, jump-mongoose, jump-classic]
    lane_days: 7
    trader_days: 14
    trader_parsecs: 2
