"""The names of stars in the HYG family of catalogues, and their Bayer names in full."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from gmtravel.charts.contents import NAME_BREAK

# The columns that name a star, best first, and what goes before a bare number from each.
NAME_COLUMNS = {
    **dict.fromkeys(("displayname", "proper", "propername", "bf", "bayerflamsteed"), ""),
    **dict.fromkeys(("gl", "gliese"), ""),
    "hip": "HIP ",
    "hd": "HD ",
    "hr": "HR ",
    "tyc": "TYC ",
    "gaia": "Gaia ",
}
ID_COLUMNS = ("id", "starid", "habhyg")
BAYER_COLUMNS = ("flam", "bayer", "con")  # AT-HYG has no `bf`, only its parts

_LETTERS = (
    "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho "
    "Sigma Tau Upsilon Phi Chi Psi Omega"
)
_GREEK = {letter[:3]: letter for letter in _LETTERS.split()}
_GENITIVES = """And Andromedae, Ant Antliae, Aps Apodis, Aqr Aquarii, Aql Aquilae, Ara Arae,
Ari Arietis, Aur Aurigae, Boo Bootis, Cae Caeli, Cam Camelopardalis, Cnc Cancri,
CVn Canum Venaticorum, CMa Canis Majoris, CMi Canis Minoris, Cap Capricorni, Car Carinae,
Cas Cassiopeiae, Cen Centauri, Cep Cephei, Cet Ceti, Cha Chamaeleontis, Cir Circini, Col Columbae,
Com Comae Berenices, CrA Coronae Australis, CrB Coronae Borealis, Crv Corvi, Crt Crateris,
Cru Crucis, Cyg Cygni, Del Delphini, Dor Doradus, Dra Draconis, Equ Equulei, Eri Eridani,
For Fornacis, Gem Geminorum, Gru Gruis, Her Herculis, Hor Horologii, Hya Hydrae, Hyi Hydri,
Ind Indi, Lac Lacertae, Leo Leonis, LMi Leonis Minoris, Lep Leporis, Lib Librae, Lup Lupi,
Lyn Lyncis, Lyr Lyrae, Men Mensae, Mic Microscopii, Mon Monocerotis, Mus Muscae, Nor Normae,
Oct Octantis, Oph Ophiuchi, Ori Orionis, Pav Pavonis, Peg Pegasi, Per Persei, Phe Phoenicis,
Pic Pictoris, Psc Piscium, PsA Piscis Austrini, Pup Puppis, Pyx Pyxidis, Ret Reticuli,
Sge Sagittae, Sgr Sagittarii, Sco Scorpii, Scl Sculptoris, Sct Scuti, Ser Serpentis, Sex Sextantis,
Tau Tauri, Tel Telescopii, Tri Trianguli, TrA Trianguli Australis, Tuc Tucanae, UMa Ursae Majoris,
UMi Ursae Minoris, Vel Velorum, Vir Virginis, Vol Volantis, Vul Vulpeculae"""
_CONSTELLATIONS = dict(each.strip().split(" ", 1) for each in _GENITIVES.split(","))
_DESIGNATION = re.compile(r"([0-9]*) ?(?:([A-Z][a-z]{1,2})[ -]?([0-9]?))? ?([A-Z][A-Za-z]{2})")
_FLAMSTEED = re.compile(r"[0-9]+ ?([A-Z][a-z]+ [A-Z].*)")  # nobody types the 52 of 52 Tau Ceti


def star_names(cells: Mapping[str, Sequence[str]]) -> tuple[list[str], list[str]]:
    """Each star's best name, and its others."""
    if "bf" not in cells and all(key in cells for key in BAYER_COLUMNS):
        parts = zip(*(cells[key] for key in BAYER_COLUMNS), strict=True)
        cells = {**cells, "bf": [" ".join(part) if any(part[:2]) else "" for part in parts]}
    if "gl" in cells:  # AT-HYG leaves out the catalogue's name
        cells = {**cells, "gl": [f"Gl {gl}" if gl[:1].isdigit() else gl for gl in cells["gl"]]}
    columns = [
        [" ".join((prefix + cell).split()) if cell.strip("0") else "" for cell in cells[key]]
        for key, prefix in NAME_COLUMNS.items()
        if key in cells
    ]
    ids = next((cells[key] for key in ID_COLUMNS if key in cells), [""] * len(columns[0]))
    known = [list(filter(None, row)) for row in zip(*columns, strict=True)]
    names = [row[0] if row else id_ and f"HYG {id_}" for row, id_ in zip(known, ids, strict=True)]
    for row in known:
        row += [other for name in row[:3] if name[-1].isalpha() for other in _also_called(name)]
    return names, [NAME_BREAK.join(dict.fromkeys(row[1:])) for row in known]


def _also_called(name: str) -> Iterator[str]:
    """`9Alp CMa` is also `Alp CMa`, `Alpha Canis Majoris`, `9 Canis Majoris` and so on."""
    if numbered := _FLAMSTEED.fullmatch(name):
        yield numbered[1]
    if (found := _DESIGNATION.fullmatch(name)) and found[4] in _CONSTELLATIONS:
        number, letter, index, constellation = found.groups("")
        letters = product((letter, _GREEK[letter]), (index, "")) if letter in _GREEK else ()
        for first in filter(None, (*map("".join, letters), number)):
            yield from (f"{first} {constellation}", f"{first} {_CONSTELLATIONS[constellation]}")
