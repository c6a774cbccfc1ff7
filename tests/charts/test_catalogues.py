import pytest

from gmtravel.common import limits
from gmtravel.common.errors import Ambiguous, BadInput

HYG = """\
id,hip,hd,gl,bf,proper,dist,spect,x,y,z,vx
0,,,,,Hearth,0,G2V,0,0,0,0
1,11,500,Gl 9001,9Alp  Foo,,5,sdM4,3,4,0,0
2,12,,,,,13,DA2,3,4,12,0
3,13,,,,,100000.0000,K0,60000,80000,0,0
4,,,,,,5,,3,4,0,0
"""
HYG_2 = (
    "StarID,HIP,Gliese,BayerFlamsteed,ProperName,Distance,Spectrum,X,Y,Z\n1,5,,,Hearth,2,F0,0,2,0\n"
)
HAB_HYG = """\
HabHyg,Hip,Display Name,Gliese,SpectralClass,Distance,Xg,Yg,Zg
-,-,-,-,-,-,-,-,-
0,0,Hearth,-,G2V,0,0,0,0
1,7,52 Tau Fictor,Gl 9002,-,1,1,0,0
2,0,Twin,-,K1,2,0,2,0
3,0,Twin,-,K5,2,0,2,0
"""
PLAIN = "Name,X (ly),Y (ly),Z (ly)\nÅlesund,1.5,-2.25,0\nBø,1.125,4,1200.5\n"


def test_hyg_names_a_star_by_its_best_name_and_finds_it_by_any(chart_of):
    chart = chart_of(HYG, "hyg.csv", unit="ly")
    assert [chart.place(n).name for n in range(len(chart))] == [
        "Hearth",
        "9Alp Foo",
        "HIP 12",
        "HYG 4",
    ]
    assert (chart.unit, chart.geometry, chart.systems.stars) == ("pc", "space", b"GM  ")
    assert chart.find("gl 9001") == chart.find("HD 500") == chart.find("HIP 11")
    assert chart.distance(chart.find("Hearth"), chart.find("HIP 12")) == 13
    assert [(p.name, far) for p, far in chart.near(chart.find("HYG 4"), 1)] == [("9Alp Foo", 0)]
    assert not chart.warnings
    assert chart_of(HYG_2, "v2.csv").systems.stars == b"F"


def test_habhyg_tells_namesakes_apart(chart_of):
    chart = chart_of(HAB_HYG, "hab.csv")
    assert (len(chart), list(chart.warnings)) == (4, [])
    assert chart.find("Tau Fictor").name == "52 Tau Fictor"
    with pytest.raises(Ambiguous) as raised:
        chart.find("twin")
    assert [chart.system(chart.find(name)).star for name in raised.value.matches] == ["K1", "K5"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-16"),
        (PLAIN, "utf-8-sig"),
        (PLAIN.replace(",", ";").replace(".", ","), "utf-8"),
        (PLAIN.replace(",", "\t").replace("1200", "1,200").replace("-", "−"), "utf-8"),
        ("Our stars,,,\n\n" + PLAIN.replace("\n", "\r\n,,,\r\n"), "utf-8"),
        ("Unit: light-years\n" + PLAIN.replace(" (ly)", ""), "utf-8"),
    ],
)
def test_a_catalogue_is_read_however_it_was_saved(saved, reopen, text, encoding):
    chart = reopen(saved("stars.txt", text, encoding))
    assert chart.unit == "ly"
    assert chart.position(chart.find("alesund")) == (1.5, -2.25, 0)
    assert chart.position(chart.find("Bo")) == (1.125, 4, 1200.5)


def test_a_unit_is_never_guessed(chart_of):
    bare = PLAIN.replace(" (ly)", "")
    assert chart_of(bare, "stars.csv", unit="au").unit == "au"
    with pytest.raises(BadInput, match="line 1: the coordinates have no unit"):
        chart_of(bare, "stars.csv")


@pytest.mark.parametrize(
    "row", ["C,1,two,3", "C,1,2", "C,nan,1,1", "C,1e99,1,1", ",1,2,3", "Total,3,2,1"]
)
def test_a_bad_row_is_reported_with_its_line(chart_of, row):
    chart = chart_of(PLAIN + row, "stars.csv")
    assert len(chart) == 2
    assert chart.warnings[0].startswith("stars.csv, line 4: ")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('name,x pc,y pc\nA,"1,500",2\n', "line 2: '1,500' could be 1500 or 1.500"),
        ("name,x pc,y pc\nA,1,5,2,5\n", "line 2: there are more cells than headings"),
        ("name,x pc,y ly\nA,1,2\n", "should be in the same unit"),
        ("name,x pc,y pc\n", "no stars"),
    ],
)
def test_a_doubtful_catalogue_is_refused(chart_of, text, said):
    with pytest.raises(BadInput, match=said):
        chart_of(text, "stars.csv")


def test_past_a_million_systems_is_refused(chart_of):
    with pytest.raises(BadInput, match="limit of 1,000,000 systems"):
        chart_of("name,x pc,y pc\n" + "A,1,2\n" * (limits.SYSTEMS + 1), "stars.csv")


def test_a_slip_gets_a_suggestion_on_a_large_chart(chart_of):
    rows = "".join(f"Star {n},{n},0\n" for n in range(3000))
    chart = chart_of(f"name,x pc,y pc\n{rows}Aldebrand,0,1\n", "stars.csv")
    for typed in ("Aldebarnd", "Oldebrand"):
        with pytest.raises(BadInput, match="Did you mean Aldebrand"):
            chart.find(typed)
    assert chart.names_starting("star 299", 3) == ["Star 299", "Star 2990", "Star 2991"]
