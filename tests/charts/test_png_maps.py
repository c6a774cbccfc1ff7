"""Maps as PNG pictures, and the dates on a map."""

import re
import shutil
import struct
import sys
import zlib
from pathlib import Path

import pytest

from tests.charts.test_maps import words

linux_fonts = pytest.mark.skipif(sys.platform != "linux", reason="needs fontconfig")


def chunks(name):
    """A PNG's chunks as (kind, content), with each checksum verified."""
    data, at, found = Path(name).read_bytes(), 8, []
    assert data[:at] == b"\x89PNG\r\n\x1a\n"
    while at < len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        assert zlib.crc32(data[at + 4 : end]) == int.from_bytes(data[end : end + 4])
        found.append((data[at + 4 : at + 8], data[at + 8 : end]))
        at = end + 4
    return found


def chart(name):
    Path("sky.tab").write_text(f"Hex\tName\tUWP\n0101\t{name}\tA788999-C\n", "utf-8")
    return "--chart sky.tab"


def only_fonts_in(folder):
    Path("fonts.conf").write_text(f"<fontconfig><dir>{folder}</dir></fontconfig>")
    return {"FONTCONFIG_FILE": str(Path("fonts.conf").absolute())}


def test_a_png_is_large_opaque_and_marked(gm):
    gm("map --players --out map.png")
    found = dict(chunks("map.png"))
    assert all(1000 < side <= 4096 for side in struct.unpack(">II", found[b"IHDR"][:8]))
    assert zlib.decompress(found[b"IDAT"])[1:5] == b"\xff" * 4  # the first pixel
    assert found[b"tEXt"] == b"Comment\0gmtravel: copy for the players"


def test_only_our_own_png_is_replaced_and_never_the_players_by_the_referees(gm):
    for line in ("map --out map.png", "map --out map.png", "map --players --out map.png"):
        gm(line)
    assert "players' copy" in gm.rejects("map --out map.png")
    ours = Path("map.png").read_bytes()
    Path("mine.png").write_bytes(ours[: ours.rindex(b"tEXt") - 4] + ours[-12:])
    assert "did not write it" in gm.rejects("map --players --out mine.png")
    gm("map --out mine.png --force")
    assert b"referee" in dict(chunks("mine.png"))[b"tEXt"]


def test_a_populous_worlds_name_is_drawn_in_upper_case(gm):
    pictures = []
    for name in ("Hob & Nob", "HOB & NOB", "Hob & Bob"):
        gm(f"map {chart(name)} --out map.png")
        pictures.append(Path("map.png").read_bytes())
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_name_cannot_put_a_file_in_the_picture(gm):
    line = "map " + chart('</text><image href="i.png"/><text>') + " --out map.png"
    gm(line)
    without = Path("map.png").read_bytes()
    gm("map --out i.png")
    gm(line)
    assert Path("map.png").read_bytes() == without


@linux_fonts
def test_without_a_font_nothing_is_written(real, tmp_path):
    fonts = only_fonts_in(tmp_path / "none")
    ran = real("map --out map.png", **fonts)
    assert (ran.returncode, b"No font was found" in ran.stderr) == (1, True)
    assert not Path("map.png").exists()
    assert real("map --out map.svg", **fonts).returncode == 0


@linux_fonts
@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "DejaVuSerif.ttf"])
def test_any_one_font_is_enough_to_draw_names(real, tmp_path, font):
    if not (found := list(Path("/usr/share/fonts").rglob(font))) or not shutil.which("fc-match"):
        pytest.skip(f"needs {font} and fc-match")
    (folder := tmp_path / "fonts").mkdir()
    shutil.copy(found[0], folder)
    for name in ("Hob", "Nob"):
        assert real(f"map {chart(name)} --out {name}.png", **only_fonts_in(folder)).returncode == 0
    assert Path("Hob.png").read_bytes() != Path("Nob.png").read_bytes()


def test_the_players_map_dates_a_misjump_by_when_it_happened(gm):
    gm("init game --from frontier")
    gm(
        "misjump Cassidine --roll misjump.length=2 --roll misjump.bearing=7 --freeze all --seed 3 -C game"
    )
    gm("frontier locate --roll locate=1 --roll locate.time=9 -C game")
    for options in ("", "--players"):
        gm(f"log {options} --out log.html -C game")
        (svg,) = re.findall(r"(?s)<figure>(.*?)</figure>", Path("log.html").read_text("utf-8"))
        assert set(re.findall(r"61\.\d+", " ".join(words(svg)))) == {"61.001", "61.008"}
