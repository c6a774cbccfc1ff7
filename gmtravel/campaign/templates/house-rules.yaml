# Your house rules. Each key here replaces the built-in rule with the same key.
# `gmtravel rules list` shows every key, and `gmtravel rules set KEY VALUE` writes one here.
#
# frontier:
#   jump_speed: 200
#   circuit_life: 2D10 + 90
#
# tables:                  # for `gmtravel roll dockside`
#   dockside:
#     dice: 1D6
#     rows: {1-3: A quiet berth, 4-5: A customs search, 6: An old enemy}
#
# encounters:              # secret scenes, rolled on your tables
#   - {when: arrival, chance: 50%, table: dockside}
#
# drives:                  # your own: see the manual's page on writing a drive
