origin: ours
secret: yes
about: >
  Encounters for Future Imperfect, for a ship that has just dropped out of warp. All rows are
  equally likely, and --encounters rolls on this table.
value:
  - A second ship drops out of warp minutes behind, on exactly the same course. It has followed the
    party's signature by mistake, and its angry captain wants to know who paid them to be a decoy.
  - A broker offers a ready-made course along a smuggler's route, at half price. It would save days,
    but the program has a block of code that he cannot explain.
  - A customs cutter wants a copy of every course in the ship's computer. Refusing is legal, but it
    means a full search and two days of waiting.
  - A fading warp signature leads away from a wrecked yacht. The crew can scan it and follow now, or
    stop to look for survivors, but they cannot do both.
  - A freighter with a dead tachyon drive asks for a spare part that the ship has only one of. Its
    captain can pay only in cargo, and will not say where the cargo came from.
  - A bounty hunter offers good money for the ship's sensor records of the last hour. The person he
    is hunting calls next, and offers more to have them erased.
  - A pilot who was lost in space for three years wants to sell the position of what she found
    there. She wants no money, only a seat on the ship that goes back.
  - The lane beacon here is sending the wrong position, and a passenger liner is due to use it in
    two hours. Opening a beacon without a licence is a serious crime.
  - A courier with a burnt-out drive begs the crew to take her message on at once. It will arrive in
    time only if they cut the plotting time in half.
  - The engineer finds a device on the hull that makes the ship's signature easy to follow. It could
    be destroyed, left alone, or moved to another ship.
  - A navy officer orders the ship to jump at once, with no mask, to draw a raider away from a
    convoy. He has no right to give that order, and there are children in the convoy.
  - A mechanic offers to tune the drive for a fifth more speed, free of charge. In return, the ship
    must carry his brother out of the system tonight.
  - A racing crew challenges the pilot to a sprint round the nearest moon, with a month's earnings
    as the stake. The course cuts through the traffic lanes.
  - A ship with the same name and registration as the party's left here yesterday, owing money to
    everyone. The people it cheated are on their way.
  - A miner's tug is falling towards a gas giant with its engine out. A rescue is possible, but only
    by running the ship's own engine past its safe limit.
  - A blockade has closed the usual lane out of this system. One side offers an escort in return for
    carrying weapons, and the other offers a back road in return for carrying wounded.
  - A cargo pod is drifting where smugglers leave goods to be collected. It is worth more than the
    ship's last three jobs, and its owners are due within the hour.
  - The ship's computer has received an update that nobody asked for. It now plots courses much
    faster, and every one of them passes the same empty point in space.
  - An inspector finds that the drive is overdue for work and threatens to ground the ship. She will
    overlook it if the crew report on another captain for her.
  - A young noble calls from a stolen shuttle and asks to be taken anywhere at all. The family's
    guards are twenty minutes behind, and they offer a reward.
  - A survey office will pay for a fresh plot of a back road that nobody has flown for ten years.
    Two ships have already taken the job, and neither has reported back.
  - A distress call comes from deep inside an asteroid field. The voice is live and frightened, but
    the sensors show two more ships there with their power turned down.
  - A hospital ship needs every spare power cell in the system, and will pay with a government
    promise. A trader nearby is offering cash for the same cells.
  - An astrogator who once worked with the crew is being blamed for a lost liner. The ship's old
    logs would clear her, but they also show a jump that the crew never declared.
