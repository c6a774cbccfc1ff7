# How fast word travels. With a drive that neither rule lists, news travels on a stock ship.

subspace:
  origin: parent
  about: >
    In Star Frontiers, news travels by subspace radio. The hours that a message takes are
    {value.hours_per_ly} for each light-year.
  ours: >
    The distance is the one that `chart distance` gives. If there is none, it is measured along the
    lanes.
  value: {drives: [void], hours_per_ly: 1}
boats:
  origin: ours
  about: >
    In Traveller, an express boat carries news over any lane on the chart in {value.lane_days} days.
    Elsewhere, a trader takes {value.trader_days} days for a jump of up to {value.trader_parsecs}
    parsecs. News takes the quickest route, using both.
  value:
    drives: [jump, jump-mongoose, jump-classic]
    lane_days: 7
    trader_days: 14
    trader_parsecs: 2
