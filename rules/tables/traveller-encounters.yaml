origin: ours
secret: yes
about: >
  Encounters for Traveller and the other drives written in YAML, for a ship that has just arrived in
  a system. All rows are equally likely, and --encounters rolls on this table.
value:
  - A patrol cruiser orders the ship to stand by for boarding. The officer finds nothing wrong, and
    then asks the crew to carry a private parcel that must not go on the manifest.
  - A free trader is calling for help, with its drive out and raiders closing. The party's ship is
    the only one near enough to arrive in time.
  - A ship comes out of jump nearby, weeks overdue and with no one answering. It is worth a fortune
    as salvage, but its airlocks have been welded shut from the outside.
  - An agent of the bank calls to say that the ship's last payment never arrived. She will seize the
    ship in three days, unless the crew help her to take back another one.
  - A tanker offers refined fuel at half price, for cash and with no receipt. Its hull still shows
    the outline of navy markings.
  - The mail courier has broken down, and its pilot asks the party to take the mail onward at once.
    One bag holds a warrant for a friend of the crew.
  - The government here changed while the ship was in jump. Two traffic controllers now give
    different orders, and each says that obeying the other is treason.
  - A noble's yacht demands the ship's place in the queue, and the loan of its engineer. The noble
    is rude, generous, and related to the local judge.
  - A belter offers a share in a rich strike if the ship will carry her claim to the registry first.
    Her former partner left an hour ago in a faster boat.
  - A cold berth is drifting in the approach lane with its sleeper alive. His papers say that he was
    executed twelve years ago.
  - A health notice says that ships from the party's last port must wait two weeks in orbit. One of
    the crew has had a slight cough since yesterday, and nobody else knows.
  - A scout asks the crew to check a survey beacon that has gone silent on an outer moon. She will
    pay in spare parts, and would prefer that they went armed.
  - A broker offers twice the going rate to carry six crates of farm tools to a world at war. The
    crates are much too heavy for farm tools.
  - A small boat is running for the ship with the police behind it. Its pilot claims to be a
    reporter, and asks for shelter under the captain's flag.
  - A container in the hold has come open during the jump, and whatever was in it is now in the air
    ducts. The papers say that it is valuable, protected by law and harmless when fed.
  - A mercenary company wants to hire the ship for one short trip, with no questions. Its commander
    mentions that she is allowed to take it anyway.
  - The ship's transponder is giving the name of a wanted pirate. A defence boat is on its way, and
    the fault will take longer to fix than the boat will take to arrive.
  - An outpost's air plant is failing, and it needs a part from the ship's own life support. The
    next supply ship is due in three weeks, which is one week too late.
  - An old shipmate calls with a sure way to make money, and needs only a loan and a lift. The last
    such plan worked, but the crew still cannot go back to that world.
  - A large shipping line offers to buy the ship's cargo at a good price if the crew promise to
    leave this route. The local traders beg them to refuse.
  - A scientist wants to be taken to an interdicted moon, where she has seen lights among some very
    old ruins. The guard ship leaves its post for six hours tomorrow.
  - A pilot boat offers to guide the ship through a field of old mines, for a high fee. Another
    captain says that the mines were cleared years ago, but she is letting the party go first.
  - A solar flare will reach the ship in three hours. There is shelter behind a private station that
    threatens to fire on visitors, or the ship can run and hope.
  - A dying captain offers her ship's share of a cargo to anyone who will take her home, four jumps
    away. Her crew say that the share is not hers to give.
