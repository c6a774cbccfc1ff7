# What the Infinite Improbability Drive does to people and where it leaves them.
# The article asks for such things and gives no tables. These are ours, to be read aloud.

places:
  origin: ours
  about: >
    A failed trip or a SMEF leaves the ship in one of these places. The place's name comes before
    the colon.
  value:
    - "The Lost Property Nebula: eleven light-years of single gloves. One of them is waving."
    - "A multi-storey car park, level nine: there is no level eight, and the attendant wants a word."
    - "The middle of a surprise party: it has been waiting, in the dark, for four thousand years."
    - "A very large bottle: the ship fits beautifully. Outside, someone is admiring the rigging."
    - "The Sea of Tepid Soup: the natives have a hundred words for crouton, and none for leaving."
    - "Second place in a regatta: the judges are asking which of you is the sail."
    - "A planet that is all Tuesday: the shops are shut, and will open again on Wednesday."
    - "The queue for something: it circles three suns. Nobody knows what for, but it has just moved."
    - "An auction, as lot forty: bidding is insultingly slow."
    - "The footnotes of a star atlas: everything here is very small and refers to somewhere else."
    - "A convention of this ship: nine hundred others have come, and yours is thought a poor likeness."
    - "The underside of a moon's sofa: it holds a fortune in small change from fallen empires."
dimensions:
  origin: ours
  about: Each of these lines describes how another dimension is different.
  value:
    - Everything is as it was, except that everyone else has always been left-handed about it.
    - The crew are famous here. Nobody will say what for, but mothers hurry their children indoors.
    - Tea was never invented, and civilisation has a haunted look, as of a word on the tip of the tongue.
    - Money runs the other way. The crew are, for the first time, enviably in debt.
    - Geese got there first.
    - Everyone tells the truth on the second try, and it is rude to ask twice.
oddities:
  origin: ours
  about: One of these things happens to a person who fails the tolerance roll.
  value:
    - has a magnificent beard, in someone else's colour
    - is wearing the same clothes, but knitted
    - has pockets full of warm, buttered toast
    - casts a shadow that runs half a second early
    - has somebody else's towel, and it is a better one
    - is followed by a faint smell of new tennis balls
    - can say the word "necessary" only in a baritone
    - has a valid season ticket for a railway on an extinct world
    - has swapped eyebrows, left for right, and looks surprised by it
    - is a quarter of an inch taller, all of it in the neck
    - remembers, vividly, a holiday that a shipmate took
    - squeaks softly when sincere
misfortunes:
  origin: ours
  about: One of these things happens to a person who critically fails the tolerance roll.
  value:
    - has dropped out of everyone's memory, and must be introduced again each morning
    - is quite certain of being a coat stand, and is hurt when not used
    - is legally dead on every world with a decent hospital
    - has knees that bend the other way, on alternate days
    - speaks only in the future tense, and is always wrong
    - is being sued, successfully, by their own skeleton
gifts:
  origin: ours
  about: A person who rolls a critical success for tolerance gets one of these gifts.
  value:
    - has inherited a small moon, with the fishing rights
    - is fluent in the next language that turns out to matter
    - is ten years younger, and they were ten good ones
    - always has exactly the right change
    - is owed a great favour by the next official they meet
    - is cured of one old complaint, which a passing stranger now has
unproofed:
  origin: ours
  about: One of these things happens to a hull that has no Improbability Proofing.
  value:
    - The cargo has become the same weight of live flamingos. The manifest agrees, and always did.
    - The corridors have been rearranged into alphabetical order.
    - The hull is now a very good grade of marzipan. It is holding, but the crew should not dock anywhere hungry.
    - There is one more deck than there was. It has tenants, and they have rights.
    - The engine room has gone to live on a farm. It writes often, and the ship somehow still works.
    - Every door aboard opens on to the same small cupboard, in which someone is trying to sleep.
