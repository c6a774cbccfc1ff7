# Star Frontiers: Void Transit Syndrome, from TimC27's article. The narration is ours.

turn_seconds:
  origin: parent
  about: A character's turn lasts {value} seconds.
  value: 6
star_spinners:
  origin: printed
  about: After a jump, everyone who was not in a freeze field is dizzy for {value.lasts}.
  ours: One roll sets the time for the whole ship.
  value:
    effects: [{scores: [DEX, RS], less: 10}]
    lasts: 2D10 minutes
save:
  origin: printed
  about: >
    To avoid Void sickness, a person rolls D100 at or under their present Intuition plus Stamina.
    Sedation adds {value.sedated}. A roll of {value.always_fails} or more always fails.
  value: {sedated: 30, always_fails: 95}
gentle:
  origin: ours
  about: Set this rule to yes to play without the suicide save and the death roll.
  value: no
passenger_score:
  origin: ours
  about: A passenger who has no character sheet has {value} in every score.
  value: 45

races:
  origin: printed
  about: >
    A person who fails the save rolls D100 on their race's table to find the symptom. A new race can
    have its own table, or use the table of another race.
  ours: Where the article's ranges overlap, at Human 13 and Yazirian 11, the earlier row wins.
  value:
    human:
      01-03: mild-depression
      04-08: depression
      09-11: severe-depression
      12-13: catatonia
      14-20: mild-nausea
      21-27: severe-nausea
      28-30: fever
      31-50: mild-euphoria
      51-60: extreme-euphoria
      61-80: intoxication
      81-86: hallucination
      87-89: battle-rage
      90-100: dream-trance
    yazirian:
      01-05: mild-depression
      06-11: depression
      12: severe-depression
      13-22: mild-nausea
      23-27: severe-nausea
      28-30: fever
      31-44: mild-euphoria
      45-49: extreme-euphoria
      50-64: hallucination
      65-94: battle-rage
      95-100: dream-trance
    vrusk:
      01-40: mild-depression
      41-60: depression
      61-80: severe-depression
      81-97: catatonia
      98-100: dream-trance
    dralasite:
      01-20: mild-depression
      21-50: mild-euphoria
      51-75: extreme-euphoria
      76-87: intoxication
      88-92: hallucination
      93-100: dream-trance

symptoms:
  origin: printed
  about: This table gives each symptom's effects, how long it lasts, and the treatments that help.
  ours: >
    We chose the durations that the article leaves open, the time of the death roll, and the text to
    read aloud. We read Intelligence as Logic, and use one roll for all the scores in a list. We
    also chose which symptoms stop a person from working (`disables`) and which are a `scene`. A
    treatment that needs no check always works, and works at once.
  value:
    mild-depression:
      lasts: 1 day
      note: low spirits
      line: "{name} has gone quiet, and keeps looking at nothing."
    depression:
      effects: [{scores: [RS], less: 1D10}]
      care: {drugs: {}, hypnotherapy: {}}
      line: "{name} answers late, and cannot see why any of it matters."
    severe-depression:
      scene: named
      effects: [{scores: [STR, LOG, DEX, RS], less: 1D10}]
      lasts: 7 days
      suicide_save: INT
      untreated: the severe depression went untreated, so lasting trauma may follow.
      care: {electroshock: {}, sedation: {}, psychotherapy: {}}
      line: "{name} folds up beside the console, and the weeping does not stop."
    catatonia:
      scene: named
      disables: yes
      note: immobile, and must be fed
      care: {electroshock: {skill: psycho-social, becomes: severe-depression}}
      line: "{name} is still strapped in, eyes open, and does not answer."
    mild-nausea:
      effects: [{scores: [STR, RS], less: 1D5}]
      lasts: 1D5 hours
      care: {drugs: {}}
      line: "{name} swallows hard, and would rather not discuss lunch."
    severe-nausea:
      effects: [{scores: [STR, STA, DEX, RS], less: 1D5 + 2}]
      lasts: 1D5 hours
      then: mild-nausea
      care: {drugs: {skill: medical, becomes: mild-nausea}}
      line: "{name} runs for the toilet, and does not quite make it."
    fever:
      scene: named
      disables: yes
      onset: 3 hours
      effects:
        - {scores: [STA], at_most: 10}
        - {scores: [STR, DEX, RS, INT, LOG, PER, LDR], times: 2/3}
      lasts: 1D10 days
      death_percent: 10
      care:
        staydose: {skill: medical, only_prevents_death: yes}
        freeze-field: {skill: medical, only_prevents_death: yes}
      line: "{name} says it is nothing, but is shivering and soaked through."
    mild-euphoria:
      effects: [{scores: [LOG], less: 1D10}]
      lasts: 1D10 hours
      care: {hypnosis: {}}
      line: "{name} is humming, and thinks that every plan sounds splendid."
    extreme-euphoria:
      effects: [{scores: [LOG], becomes: 1D10}]
      lasts: 2D10 hours
      care:
        sedation-and-hypnotherapy: {becomes: mild-euphoria, after: 2D20 turns}
        sedation: {leaves: sedated}
        hypnotherapy: {needs: sedated, becomes: mild-euphoria, after: 2D20 turns}
      line: "{name} cannot stop laughing, and sets off to unlock whatever looks unhappy."
    intoxication:
      effects:
        - {scores: [LOG, DEX], less: 1D5 + 3}
        - {scores: [RS], less: 2D10}
      lasts: 3D5 hours
      then: hangover
      line: "{name} has not touched a drop, and explains this to everyone, loudly."
    hangover:
      lasts: 10 hours
      note: a sore head
      line: "{name} asks everyone to breathe more quietly."
    hallucination:
      scene: named
      lasts: 3D10 turns
      secret: yes
      doubt_check: LOG
      care: {talk: {}}
      line: "{name} stares hard at something, and waits for the others to notice it too."
      prompts:
        - Something is knocking on the outside of the airlock, politely, in threes.
        - The sensors show a second ship, exactly like this one, closing fast.
        - Water is pouring under the bridge hatch, and nobody else seems to mind.
        - There is one more person aboard than there was, and the others all know them.
        - The air smells of burning insulation, strongest near the life support.
        - Every readout has changed to the same short word, and it is their name.
    battle-rage:
      scene: anyone
      lasts: 1D10 turns
      note: attacks someone or something aboard until subdued and talked down
      race_notes: {yazirian: +25 to hit}
      care:  # once they are subdued, which is played at the table
        talk: {check: PER, modifier: -10}
        subdue: {check: PER, modifier: -10}
      line: "{name} comes out of the harness roaring, with the nearest heavy thing in hand."
      prompts:
        - The enemy is whoever spoke last before the jump.
        - The enemy is the astrogation console, which started all this.
        - The enemy is the ship's robot, or failing that the galley.
        - The enemy is their best friend aboard, wearing an old foe's face.
        - The enemy is behind the hatch to the engine room.
        - The enemy is their own reflection in the viewport.
    dream-trance:
      scene: named
      lasts: the transit
      note: a vision, at times a true one
      line: "{name} surfaces slowly, and asks where the visitor went."
      prompts:
        - A dead relative points at one name on the cargo manifest, and shakes their head.
        - A lost friend describes, in detail, the room that they are being kept in.
        - An old teacher repeats a string of numbers. It will turn up again.
        - They see the next port from above, with one landing pad blackened.
        - A childhood meal is served, with one chair too many and a shipmate's coat on it.
        - Someone whom they wronged forgives them, for a thing not yet done.

machinery_percent:
  origin: printed
  about: Each jump has a {value}% chance of making some machinery malfunction.
  value: 5
malfunction:
  origin: printed
  about: This table decides which kind of machinery malfunctions.
  ours: Two of the article's rows include 95. We use the earlier row.
  value:
    dice: D100
    rows: {01-50: robot, 51-95: computer, 96-100: other}
robots:
  origin: printed
  about: >
    When robots malfunction, {value} of them are affected. Use the game's usual rules for them.
  value: 1D5
programs:
  origin: printed
  about: When the computer malfunctions, {value} of its programs are damaged.
  ours: If the same program is rolled twice, the roll is made again.
  value: 1D5
program:
  origin: printed
  about: >
    This table decides which program is damaged. The program stays damaged until it is repaired or
    restored from a backup.
  value:
    dice: D10
    rows:
      1-2: drive
      3: astrogation
      4-5: life-support
      6: weapons
      7: damage-control
      8: security
      9: communications
      10: miscellaneous
