import os
import random
import time

import pytest

from gmtravel.charts import chart_files
from gmtravel.charts.formats import discovery
from gmtravel.charts.generator import roll_chart
from gmtravel.charts.loading import load_chart

STARS = "name,x pc,y pc,z pc\n" + "".join(f"Stär {n},{n}.5,1,2\n" for n in range(1500))


@pytest.fixture(params=["just saved", "long settled"])
def age(request, monkeypatch):
    """A file is judged by its bytes when new, and by its times once those can be trusted."""
    if request.param == "long settled":
        monkeypatch.setattr(chart_files, "_SETTLES_NS", 0)


@pytest.mark.parametrize("text", [STARS, roll_chart(120, 1, "hex", "pc")], ids=["csv", "yaml"])
def test_a_cached_chart_is_the_same_and_is_not_read_again(
    saved, reopen, everything, monkeypatch, age, text
):
    path = saved("chart.txt", text)
    first = everything(reopen(path))
    monkeypatch.delattr(discovery, "ChartReader")
    assert everything(reopen(path)) == first


def test_an_edit_that_keeps_the_size_and_date_is_seen(saved, reopen, age):
    path = saved("stars.csv", STARS)
    time.sleep(0.03)  # longer than a tick of the file system's clock
    assert load_chart([path]) is load_chart([path])
    before = path.stat()
    saved("stars.csv", STARS.replace("Stär 7,7.5", "Stär 7,9.5"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for chart in (load_chart([path]), reopen(path)):
        assert chart.position(chart.find("Star 7"))[0] == 9.5


def test_files_that_come_and_go_are_seen(saved, age):
    folder = saved("charts/stars.csv", STARS).parent
    assert len(load_chart([folder])) == 1500
    more = saved("charts/more.yaml", "systems: [{name: New, at: [0, 0]}]")
    assert len(load_chart([folder])) == 1501
    saved("charts/more.yaml", "systems: [{name: New, at: [0, 0]}, {name: Newer}]")
    assert len(load_chart([folder])) == 1502
    more.unlink()
    assert len(load_chart([folder])) == 1500


def test_the_campaign_s_unit_is_part_of_the_key(saved, reopen):
    path = saved("stars.csv", STARS.replace(" pc", ""))
    assert [reopen(path, unit=unit).unit for unit in ("ly", "pc")] == ["ly", "pc"]


def test_a_damaged_cache_changes_no_answer(saved, reopen, chart_cache):
    path, dice = saved("stars.csv", STARS), random.Random(1)
    chart = reopen(path)
    truth = list(chart.systems.x), list(chart.contents.details.names)
    (file,) = chart_cache.rglob("*.chart")
    sound = file.read_bytes()
    cuts = [0, 3, *(dice.randrange(len(sound)) for _ in range(8))]
    flipped = [sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1 :] for at in cuts]
    for damaged in (*flipped, *(sound[:at] for at in cuts)):
        file.write_bytes(damaged)
        chart = reopen(path)
        assert (list(chart.systems.x), list(chart.contents.details.names)) == truth


def test_an_unwritable_cache_is_no_error(saved, reopen, monkeypatch):
    monkeypatch.setenv("GMTRAVEL_CACHE", str(saved("not-a-folder", "")))
    assert len(reopen(saved("stars.csv", STARS))) == 1500
