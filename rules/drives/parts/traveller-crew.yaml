# The crew of the editions that roll their skills.
options:
  skill: {default: 2, least: -3, most: 20, crew: astrogation, help: The astrogator's skill.}
  engineer:
    default: 2
    least: -3
    most: 20
    crew: [engineering, Engineer (M-drive), Engineer (power), Engineer (life support)]
    help: The engineer's skill.

scores:    # someone with no EDU has the 7 that gives no modifier
  STR: {also: Strength}
  DEX: {also: Dexterity}
  END: {also: Endurance}
  INT: {also: [Intelligence, Intellect]}
  EDU: {also: Education, default: 7}
  SOC: {also: [Social Standing, Social]}
skills:
  astrogation: [Navigation, Astrogator, Navigator]
  engineering: [Engineer, Engineer (J-drive), Engineering (J-drive), Engineer (jump drive), Engineer (jump)]
