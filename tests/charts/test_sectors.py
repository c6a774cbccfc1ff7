import pytest

from gmtravel.common.errors import Ambiguous, BadInput

TAB = (
    "# A sector of our own\n"
    "Name\tHex\tUWP\tComments\tZ\tPBG\tAllegiance\tStellar\n"
    "Ashgrove Prime\t0101\tA788899-C\tRi Hi\t\t703\tIm\tG2 V\n"
    "Cinder\t0204\tC8B2889-8\tFl\tR\t450\tIm\tM1 V\n"
    "\t1910\tX000000-0\tAs\tU\t00A\tNa\tK0 V\n"
    "Cinder\t3240\tE560000-0\t\tB\t000\tNa\tF5 V\n"
    "The Eye\t0909\t???????-?\t{Anomaly}\t\t???\n"
)
COLUMN = """\
Hex  Name           UWP       Remarks   Z PBG A  Stars
---- -------------- --------- --------- - --- -- -----
0101 Ashgrove Prime A788899-C Ri Hi     - 703 Im G2 V
0204 Cinder         C8B2889-8 Fl        R 450 Im M1 V
1910                X000000-0 As        U 00A Na K0 V
3240 Cinder         E560000-0 -         B 000 Na F5 V
0909 The Eye        ???????-? {Anomaly} - ???
"""
LEGACY = """\
The Veil, as surveyed in 1105
 1-14: Name
....+....1....+....2....+....3....+....4
@SUB-SECTOR: A
$ 0102 B000000-0 is only a rumour
Ashgrove Prime0101 A788899-C  A Ri Hi        703 Im G2 V
Cinder        0204 C8B2889-8    Fl          R450Im M1 V
.             1910 X000000-0    As        U  00A Na K0 V
Cinder        3240 E560000-0  R           B  000 Na F5 V
The Eye       0909 ???????-?    {Anomaly}    ???
"""
FORMATS = {"tab": TAB, "column": COLUMN, "legacy": LEGACY}
VEIL = """<?xml version="1.0" encoding="utf-8"?>
<Sector Abbreviation="Veil"><Name>The Veil</Name><Name Lang="zh">Ziafr</Name><X>-4</X><Y>-1</Y>
  <Routes>
    <Route Start="0101" End="0204"/> <Route Start="0204" End="0505"/>
    <Route Start="3240" End="3341"/> <Route Start="1910" End="0101" EndOffsetX="1" EndOffsetY="1"/>
  </Routes>
</Sector>"""
BEYOND = "# -3,0\n# Name: Beyond\n# Abbreviation: Beyo\nCinder 0101 B000000-0  000 Na\n"
INDEX = """<Sectors>
  <Sector><Name>Veil</Name><X>0</X><Y>0</Y><DataFile>VEIL.TAB</DataFile></Sector>
  <Sector><Name>Rift</Name><X>1</X><Y>0</Y><DataFile>rift.sec</DataFile></Sector>
  <Sector><Name>Far</Name><X>2</X><Y>0</Y><DataFile>far.sec</DataFile></Sector>
  <Sector><Name>Unsurveyed</Name><X>3</X><Y>0</Y></Sector>
</Sectors>"""


@pytest.fixture
def two_sectors(saved, reopen):
    saved("Veil.XML", VEIL)
    return reopen(saved("veil.tab", TAB), saved("beyond.sec", BEYOND))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_format_gives_the_same_worlds(chart_of, name, newline):
    chart = chart_of(FORMATS[name].replace("\n", newline), "veil.dat")
    systems = [chart.system(chart.place(number)) for number in range(len(chart))]
    assert not chart.warnings
    assert [(s.place.name, s.zone, set(s.fuel), set(s.tags), s.star) for s in systems] == [
        ("Ashgrove Prime", "", {"refined", "water", "gas-giant"}, {"ri", "hi"}, "G2 V"),
        ("Cinder (veil 0204)", "red", {"unrefined"}, {"fl"}, "M1 V"),
        ("veil 1910", "amber", {"gas-giant"}, {"as"}, "K0 V"),
        ("Cinder (veil 3240)", "", set(), set(), "F5 V"),
        ("The Eye", "", set(), {"anomaly"}, ""),
    ]
    assert chart.systems.stars == b"GMKF "
    assert [bool(flags & 64) for flags in chart.systems.flags] == [False] * 4 + [True]


def test_a_sector_survives_a_spreadsheet(chart_of, everything):
    exported = "Our worlds;;;\n" + TAB.replace("\t", ";").replace(";0101;", ";101;") + ";;;\n"
    assert everything(chart_of(exported, "veil.csv")) == everything(chart_of(TAB, "veil.tab"))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("old", "new"), [("C8B2889-8", "C8B28 9-8"), ("0204", "3304")])
def test_a_bad_world_is_reported_with_its_line(chart_of, name, old, new):
    text = FORMATS[name].replace(old, new)
    line = FORMATS[name][: FORMATS[name].index(old)].count("\n") + 1
    chart = chart_of(text, "veil.sec")
    assert len(chart) == 4
    assert [warning.partition(":")[0] for warning in chart.warnings] == [f"veil.sec, line {line}"]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("end", ["E5600", "E560000-0"])
def test_a_truncated_sector_says_so(chart_of, name, end):
    text = FORMATS[name]
    chart = chart_of(text[: text.index(end) + len(end)], "veil.sec")
    assert "cut short" in chart.contents.problems[-1]


def test_metadata_and_comments_place_sectors_and_draw_routes(two_sectors):
    chart = two_sectors
    assert chart.distance(chart.find("Veil 3240"), chart.find("Beyo 0101")) == 1
    ends = [{chart.place(lane.start).key, chart.place(lane.end).key} for lane in chart.lanes]
    assert ends == [
        {"The Veil 0101", "The Veil 0204"},
        {"The Veil 3240", "Beyond 0101"},
        {"The Veil 1910", "Beyond 0101"},
    ]


def test_a_download_gives_y_negated(chart_of):
    assert chart_of(BEYOND.replace("-3,0", "-4,1"), "b.sec").contents.sectors[0][1:3] == (-4, -1)


@pytest.mark.parametrize(
    "typed",
    ["The Veil 0101", "veil 0101", "Ziafr 0101", "The V 0101", "ashgrove", "ASHGROVE-PRIME"],
)
def test_a_world_is_found_as_people_type_it(two_sectors, typed):
    assert two_sectors.find(typed).name == "Ashgrove Prime"


def test_each_match_of_an_ambiguous_name_can_be_typed(two_sectors):
    for typed, count in (("Cinder", 3), ("Cinder (The Veil)", 2), ("0101", 2)):
        with pytest.raises(Ambiguous) as raised:
            two_sectors.find(typed)
        assert len({two_sectors.find(match) for match in raised.value.matches}) == count
    assert two_sectors.find("Cinder (Beyond)") == two_sectors.find("Beyond 0101")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ashgorve Prime", "Did you mean Ashgrove Prime?"),
        ("Beyund 0101", "Did you mean Beyond 0101?"),
        ("Veil 3301", "columns run from 01 to 32"),
        ("", "There is no place"),
    ],
)
def test_a_miss_says_what_would_do(two_sectors, typed, said):
    with pytest.raises(BadInput, match=said):
        two_sectors.find(typed)


def test_a_key_survives_metadata_being_added(saved, reopen):
    path = saved("veil.tab", TAB)
    place = reopen(path).find("3240")
    saved("veil.xml", VEIL)
    assert reopen(path).system(place).uwp == "E560000-0"


def test_an_index_decides_what_is_loaded(saved, reopen):
    saved("era/veil.tab", TAB)
    saved("era/Rift.sec", "# Nothing has been found here.\n")
    saved("era/old.sec", LEGACY)
    saved("era/mine.yaml", "systems: [{name: Haven, hex: Rift 0101}]")
    index = saved("era/listing.xml", INDEX)
    chart = reopen(index.parent)
    assert (len(chart), len(chart.contents.sectors)) == (6, 2)
    assert list(chart.warnings) == ["listing.xml lists far.sec, which is missing."]
    assert chart.distance(chart.find("Haven"), chart.find("Ashgrove")) == 32
    assert len(reopen(index)) == 5
    assert len(reopen(index.parent / "veil.tab", index.parent / "Rift.sec").contents.sectors) == 2


def test_in_a_folder_a_bad_file_blocks_no_other(saved, reopen):
    saved("charts/README.md", "Our charts.")
    saved("charts/notes.txt", "Buy more dice.")
    saved("charts/adrift.sec", LEGACY)
    chart = reopen(saved("charts/deeper/beyond.sec", BEYOND).parent.parent)
    assert (len(chart), len(chart.contents.problems), len(chart.warnings)) == (1, 2, 1)


def test_sectors_must_each_have_a_place_of_their_own(saved, reopen):
    with pytest.raises(BadInput, match="does not say where its sector lies"):
        reopen(saved("a.tab", TAB), saved("b.sec", BEYOND))
    with pytest.raises(BadInput, match="are both the sector at X -3, Y 0"):
        reopen(saved("c.sec", BEYOND), saved("b.sec", BEYOND))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("<html><body>Not found</body></html>", "is not a chart"),
        ("Dear diary, today we jumped.", "is not a chart"),
        (VEIL[:200], "line 4: this is not valid XML"),
        pytest.param(LEGACY * 5001, "limit of 50,000 lines", id="long"),
        pytest.param("<Sector>" * 500_001, "limit of 500,000 XML tags", id="deep"),
        (VEIL, "metadata, with no worlds"),
        ('<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><Sector>&b;</Sector>', "entities"),
    ],
)
def test_a_mislabelled_file_is_named(chart_of, text, said):
    with pytest.raises(BadInput, match=f"veil.sec.*{said}"):
        chart_of(text, "veil.sec")
