origin: ours
secret: yes
about: >
  Encounters for the stutterwarp, for a ship that is on a long trip. All rows are equally likely,
  and --encounters rolls on this table.
value:
  - A racing yacht draws level and its pilot proposes a race over the next light-week, for a full
    set of drive spares. Winning would mean flying with no safety margin.
  - The sensors show a thin cloud of dust across the course. Going round it will add twelve days,
    and going through it means trusting a reading that the operator does not like.
  - A stalled ship is calling for help, and its message is eight months old. Stopping means raising
    the field again, with fuel that the party may need.
  - The engineer has found a way to make the drive cycle a tenth faster. It has worked for an hour,
    and the only way to learn more is to leave it running.
  - The night watch has been copying old figures into the maintenance log for three weeks. The
    person responsible confesses in private, and begs that the others are not told.
  - A famous racer's lost ship is drifting a few days off the course. Her family would pay for the
    body, and her sponsor would pay more for the flight recorder to vanish.
  - Mould has got into a third of the food. The crew can go on short rations, fly faster than is
    safe, or try eating it.
  - The ship overtakes an old radio message from its own home port. It shows that the person who
    hired the crew lied about the cargo.
  - A dark, uncharted world lies close to the course, with ice that could be turned into fuel.
    Something on its surface is warm, and is laid out in straight lines.
  - Two of the crew can no longer bear to share a watch. Separating them would leave the drive with
    an unskilled hand for eight hours a day.
  - A naval picket has seen the ship's heat from far away, and orders it to stop for inspection. It
    has only a jump drive, so it cannot catch the ship, but it can be waiting at the other end.
  - A cooling fin has cracked, and the cabins are getting hotter each day. It can be repaired safely
    with the drive stopped, or at some risk without stopping.
  - A slower-than-light colony ship lies ahead, nine centuries into its voyage. Its one waking
    officer asks for news of the destination, which other people settled long ago.
  - A sealed crate in the hold has begun to tick in time with the drive. The contract says that the
    whole fee is lost if the seal is broken.
  - An unpowered probe built by the drive's inventors is drifting past. Catching it will cost a
    week, and both a university and its makers' government would claim it.
  - The pilot has been seeing a second ship in the flicker between cycles, and wants to slow down to
    look. The sensors show nothing, but the pilot has never been wrong before.
  - Someone has been living in the spare parts store since the last port. She is a skilled drive
    engineer, and she says that the ship was sabotaged before it left.
  - A check of the stars shows that the ship is slightly off course, or else that the chart is
    wrong. Stopping for a proper fix will take four days and a restart.
  - A research station far from any star invites the crew to rest and refuel. In return, it wants to
    try a jump drive inside their stutterwarp field, and says that the risk is very small.
  - The medic finds that one of the crew needs an operation within a month. It can be tried aboard,
    or the ship can turn towards a nearer port and miss its delivery date.
  - A tanker is waiting in deep space, selling fuel at five times the usual price. Its crew have
    clearly not been relieved for years, and one of them quietly asks to be taken away.
  - The ship passes through the light of a battle that was fought here years ago, and records it
    all. The recording shows that the side which won has lied about who fired first.
  - A rival ship, carrying the same goods to the same market, has stalled just ahead. Its captain
    asks for a spare part, and reminds the crew of a favour that they owe.
  - The spare parts for the drive turn out to be cheap copies. The crew can fit them at the next
    service, keep the worn parts running, or take the ship's boat apart for better ones.
