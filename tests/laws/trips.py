"""For each drive, a trip on which things can go wrong."""

TRIPS = {
    "void": "Prenglar 'White Light' --adf 3 --uncharted --via Timeon",
    "tachyon": "300ly --route backroad --breakdown 12",
    "bistromathic": "900pc --hop-length 500 --helpers 12,9 --warmup 10",
    "improbability": "800pc",
    "quark": "110pc --engines 2 --pilot 9",
    "black-hole": "150pc --skill 10",
    "flare": "9pc --skill 8",
    "hyperdrive": "200pc --hop-length 70",
    "charm": "30pc --skill 9",
    "bad-news": "20pc --skill 11",
    "stutterwarp": "1pc --engineers 4,4,4,4",
    "jump": "2pc --unrefined --drive-hits 1 --skill 0",
    "jump-classic": "2pc --unrefined --diameters 50",
    "jump-mongoose": "2pc --unrefined --skill 0 --engineer 0",
    "warp": "12pc --factor 7",
    "hyperspace": "45pc --hasty",
    "blink": "3pc --skill 0",
    "gate": "5pc --pilot 0",
    "collapsar": "9pc --thrust 8",
}
