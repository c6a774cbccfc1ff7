# The ship as it starts. Once play has changed a value, change it with `gmtravel set`.
name: Fang
drive: void
at: Timeon
party: no    # yes for the players' ships; any other is secret from them
# tank: 40    # give a tank, and fuel is counted
# fuel: 12

# What is commented out here is at its usual value.
settings:
#  pace: 1                     # The pace: 1, 2 or 3. Above 1 hurries the plot.
#  brake:                      # Brake hard, at ADF 2 or 3.
#  uncharted: no               # Allow new routes, off the charted lanes.
#  skill:                      # The astrogator's level; 3,4 for two in shifts.
#  sedate:                     # Who is sedated for the transit, or all.
#  freeze:                     # Who is in a freeze field, or all.
#  adf: 4                      # The ship's own ADF.
#  ion: no                     # The engines are ion, not atomic.
#  engines: 2                  # How many engines.
#  age: 0                      # The ship's age, as of its sheet's date.
#  age_given_at: 0             # When that was, in hours from the campaign's start.
#  hull_damage: no             # The hull has unrepaired damage.
#  sathar: no                  # The crew are Sathar, who can brake harder.
#  sick_bay: yes               # The ship has a sick bay.
#  service: private            # For NPC traffic: private, corporate, express or military.
#  emergency: no               # A military ship may hurry.
#  freeze_fields:              # How many aboard; none: not counted.
#  jumps_between_overhauls:    # `status` counts them down.
#  jumps_since_overhaul: 0     # Set it to 0 after an overhaul.
#  wear_noticed: no            # The crew know it, if the circuit is worn.
#  circuit: fitted             # fitted, rigged or gone.
#  circuit_jumps: 0            # Jumps made on this circuit.
#  circuit_estimate:           # A salvaged circuit's supposed life.
#  circuit_life:               # Its true life in jumps; rolled if not given.
#  field_damaged: no           # The transit field needs repair.

# Each has a name, and may have a race, a role, scores, skills, posts and notes; a group has a count.
# Where nobody has a skill that the drive needs, a stand-in is used.
crew:

