origin: ours
secret: yes
about: >
  Encounters for Star Frontiers, for a ship that has just arrived in a system. All rows are equally
  likely, and --encounters rolls on this table.
value:
  - A shipping agent radios an offer of triple pay to carry a sealed case to the next system in half
    the usual time. The last crew who tried it at that acceleration never came out of the Void.
  - A cheerful Dralasite offers a crate of tonic that is sure to cure Void sickness. It will give
    the crew a share of the profit if they swear in public that it worked for them.
  - A freighter that was lost in the Void forty years ago is drifting ahead, with its freeze fields
    still on. Its owner's heirs want the cargo, and would rather that nobody woke up.
  - A Spacefleet frigate orders the ship to stop for a search. Before it docks, the engineer finds a
    box behind a wall panel that nobody aboard admits to owning.
  - A liner's only astrogator has collapsed, and four hundred passengers are stuck. Its captain will
    pay well to borrow the party's astrogator for one jump, in the wrong direction.
  - A salvage dealer offers a used jump circuit at a third of the price, with papers that say it has
    sixty jumps left. The serial number belongs to a ship that is listed as missing.
  - The sensors catch a few seconds of a Sathar signal, sent from a mining station that is owned by
    a respected company. The station has just invited the crew to dinner.
  - An assault scout with militia markings demands a toll and the cargo list. Its call sign is
    right, but that ship was reported stolen last month.
  - A Yazirian captain announces that someone aboard is her life-enemy, and asks politely for a time
    and place. She has the wrong person, but the right one is a friend of the crew.
  - A Vrusk trade house offers a large sum for the ship's navigation logs, with no questions asked.
    An hour later, a rival house offers more for a copy with mistakes in it.
  - A lifeboat calls for help, and reaching it will cost two days. The three people in it each say,
    in private, that one of the others wrecked their ship.
  - A shuttle pilot begs for the ship's medic, because a child has not woken since her first
    crossing of the Void. The parents are travelling under false names and refuse to go to a
    hospital.
  - A Star Law ranger wants to travel to the next port as a member of the crew. She will not say
    whom she is following, and the ship must not warn anyone.
  - Traffic control has put the ship under ten days of quarantine because of a fever at its last
    port. A clerk hints that the form could be lost for 2,000 credits.
  - An ore carrier has come out of the Void with its whole crew too sick to stand, and it is not
    braking. There is time to board it, but only if the ship matches its speed now.
  - A stowaway climbs out of a storage locker with the only copy of a new Void route. Streel
    security is already calling to ask whether the ship has any extra passengers.
  - The dock workers are on strike, and the company offers double rates to any crew that unloads its
    own ship. The strikers are the people who would overhaul the engines.
  - An old prospector offers half of a rich claim to anyone who will fly an uncharted route to it.
    His figures are good, apart from one page that is missing.
  - A Pan-Galactic scientist will pay 5,000 credits for each person who crosses the Void awake while
    wearing her new helmet. She does not want to talk about the earlier volunteers.
  - A maintenance robot has started to repeat a set of coordinates that it says it heard in the
    Void. They point to a spot four days away, in this system.
  - Two pirate ships are closing on a slow farm transport, and they have not yet seen the party. The
    nearest patrol is nine hours away.
  - A subspace message has been waiting for the captain. A former shipmate is in prison here, the
    trial is tomorrow, and the only alibi would get the crew into trouble too.
  - A courier captain bets 10,000 credits that she can reach the next system first. She has three
    astrogators, and plans to skip part of the plotting anyway.
  - A freeze berth is floating in the approach lane, with a sleeper inside and no ship nearby. A
    note on the lid offers a reward for delivery to an address, unopened.
