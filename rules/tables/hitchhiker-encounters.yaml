origin: ours
secret: yes
about: >
  Encounters for the Hitch Hiker's drives, for a ship that has just arrived somewhere. All rows are
  equally likely, and --encounters rolls on this table.
value:
  - A Vogon official serves notice that the ship is parked on the route of a new bypass and will be
    demolished in twenty minutes. An appeal is possible, but it must be made in verse.
  - Two hitch hikers have appeared in the airlock with towels and no money. One of them knows a very
    good short cut, and the other begs the crew not to take it.
  - The ship has arrived shortly before it left. The earlier crew are on the radio, asking whether
    the trip is worth it and whether they could borrow some money.
  - A toll collector says that the ship owes for nine thousand parsecs of bypass that it will use
    later in life. There is a discount for paying now.
  - The ship's doors have formed a union and will not open until someone thanks them sincerely. They
    can tell the difference.
  - A small planet has just received its demolition notice, and asks the crew to lodge an objection.
    The office closes in an hour and is on the other planet that is being demolished.
  - The people here have waited six thousand years for a prophet who looks exactly like the least
    reliable person aboard. They have one question, and a large fleet ready to act on the answer.
  - A waiter comes alongside in a small boat with a bill from a meal that the crew have not eaten
    yet. If they dispute it, the arithmetic may move the ship.
  - A researcher for the Guide needs an entry on this system by lunchtime, and offers her expense
    account to anyone who will go and look. The last entry was just a scream.
  - A ship powered by bad news has stalled nearby, because things have been going well. Its captain
    will pay handsomely for anything really upsetting.
  - A mighty battle fleet demands the ship's surrender. The whole fleet is now in someone's cup of
    tea, and its weapons are small but real.
  - The ship's computer has fallen in love with the local traffic control, and refuses to plot a
    course away. Traffic control asks the crew to let it down gently.
  - An insurance agent proves that the ship was destroyed on the way here, and offers the full
    payment. The crew need only sign, and then stop going about being alive.
  - A very large and newly created animal is falling past the window, and asks what it should do
    with its life. It has about four minutes.
  - The service station is giving a free refit to its billionth customer. The party are next in line
    but one, behind a warlord who has not noticed the sign.
  - A gloomy robot asks for a lift, and mentions that it knows exactly what is about to go wrong
    with the drive. It will explain only after it has told its life story.
  - A rock band wants to buy the ship in order to crash it into the sun during tonight's last song.
    The price is excellent, and the posters are already printed.
  - Customs declares that one of the crew is, under local law, a vegetable. They can be imported for
    a small fee or given a fair trial, but the judge is a cook.
  - A freighter crew come out of hyperspace to find that they are owed three centuries of wages.
    They offer a tenth to anyone who can catch their employer, who is just leaving.
  - Some white mice offer a fortune for a short loan of the captain's brain. They promise that a
    replacement will be provided and that nobody will notice.
  - A party that has been in orbit for eleven years has run out of ice and is preparing to board.
    The host would settle for someone who can make the guests go home.
  - The pilot's greeting to traffic control is a deadly insult here, and also a proposal of
    marriage. The ruling family would like to know which was meant.
  - A philosopher has proved that this system does not exist, and parts of it have started to agree.
    The tourist board will pay anyone who can win the argument by Thursday.
  - Every pen that the crew ever lost is waiting here, with a lawyer. They are willing to settle out
    of court in return for passage to a world of their own.
