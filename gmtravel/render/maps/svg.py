"""A map as a handout: a title, the drawing, a scale and a key, on white for printing."""

import textwrap

from gmtravel.charts.chart import Chart
from gmtravel.common.wording import counted, number
from gmtravel.render.maps.background import square
from gmtravel.render.maps.drawing import Drawing
from gmtravel.render.maps.framing import Capacity, round_step
from gmtravel.render.maps.markup import (
    GREY,
    INK,
    PAPER,
    element,
    group,
    path,
    safe,
    text,
    text_width,
)
from gmtravel.render.maps.scene import Scene, compose
from gmtravel.render.maps.symbols import STAR_COLOURS
from gmtravel.render.maps.view import WHOLE_CHART, View

_CAPACITY = Capacity(
    whole=200, whole_hexes=1300, neighbours=36, hex_radius=6, most=6000, whole_trail=True
)
_VOYAGE = _CAPACITY._replace(most=300, cropped=True)
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_KEY_ORDER = (
    *("route", "ship", "trail", "lane"),
    *(f"class {star}" for star in STAR_COLOURS),
    *("system", "world", "starport", "gas giant", "base", "station", "depot"),
    *("zone", "edge", "border"),
)
_SELF_EVIDENT = ("system", "other system", "world", "lane", "subsector edge")  # on a phone
_SCALE_ROOM = 190
_PAGE = 1000  # on a wider sheet the title and key are enlarged, to print at the same size


def svg_map(chart: Chart, view: View = WHOLE_CHART) -> str:
    """One `<svg>` element, which is a file by itself and can also be put in a web page."""
    return _sheet(compose(chart, view, _CAPACITY), margin=30, title_size=26)


def voyage_map(chart: Chart, view: View) -> str:
    """The view's trail with its dates, cropped close and narrow enough to read on a phone."""
    return _sheet(compose(chart, view, _VOYAGE), margin=8, title_size=17)


def _sheet(scene: Scene, margin: float, title_size: float) -> str:
    top = 0.75 * margin + title_size
    headroom = top + 1.55 * title_size
    drawing = Drawing(scene)
    drawn, viewport = drawing.markup(), drawing.viewport
    zoom = max(1, viewport.width / _PAGE)
    inner = viewport.width / zoom
    area = {
        "x": margin * zoom,
        "y": headroom * zoom,
        "width": viewport.width,
        "height": viewport.height,
    }
    foot, foot_height = _foot(drawing, inner)
    width = viewport.width + 2 * margin * zoom
    height = viewport.height + (headroom + foot_height) * zoom
    under = f"translate({margin} {headroom + viewport.height / zoom:.1f})"
    head = [
        _heading(scene.title, complex(margin, top), title_size, inner, INK),
        _heading(scene.caption, complex(margin, top + 0.95 * title_size), 13, inner, GREY),
    ]
    parts = [
        element("title", safe(f"{scene.title}: {scene.caption}")),
        element("rect", width=width, height=height, fill=PAPER),
        element("svg", drawn, **area),
        element("rect", "", fill="none", stroke=INK, stroke_width=1.2, **area),
        group([*head, group(foot, transform=under)], transform=f"scale({zoom:.4f})"),
    ]
    return element(
        "svg",
        "\n" + "\n".join(parts) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        style=f"max-width:{1.5 * width:.0f}px;margin:auto" if scene.cropped else None,
        role="img",
        font_family=_FONT,
    )


def _heading(words: str, at: complex, size: float, room: float, colour: str) -> str:
    words, bold = words[:150], colour == INK
    size *= min(1, room / (text_width(words, size, bold=bold) or 1))
    weight = "bold" if bold else None
    return text(at, words, size, fill=colour, font_weight=weight)


def _foot(drawing: Drawing, room: float) -> tuple[list[str], float]:
    """The key at the left, the scale at the right and notes under both; and their height."""
    parts, x = [], 0.0
    y = first = 24.0
    plain = _SELF_EVIDENT if drawing.scene.cropped else ()
    for words in sorted(drawing.key.keys() - plain, key=_key_order):
        width = 34 + text_width(words, 12) + 14
        if x and x + width > room - (_SCALE_ROOM if y == first else 0):
            x, y = 0, y + 24
        parts += [drawing.key[words](complex(x + 13, y))]
        parts += [text(complex(x + 32, y + 4), words, 12, fill=INK)]
        x += width
    if drawing.scene.chart.geometry != "lanes":
        parts += _scale(drawing, room)
    y += 12
    for line in textwrap.wrap(" ".join(_notes(drawing)), int(room / 5.8), max_lines=6):
        y += 16
        parts.append(text(complex(0, y), line, 11, fill=GREY))
    return parts, y + 22


def _key_order(words: str) -> tuple[int, str]:
    return next((at for at, kind in enumerate(_KEY_ORDER) if kind in words), len(_KEY_ORDER)), words


def _scale(drawing: Drawing, room: float) -> list[str]:
    pixels = drawing.viewport.scale * room / drawing.viewport.width
    length = round_step(60 / pixels)
    right = complex(room, 24)
    left = right - length * pixels
    bar = path(
        [left - 5j, left + 2j, right + 2j, right - 5j], fill="none", stroke=INK, stroke_width=1.6
    )
    words = f"{number(length)} {drawing.scene.chart.unit}"
    return [bar, text(left - 8 + 4j, words, 12, fill=INK, text_anchor="end")]


def _notes(drawing: Drawing) -> list[str]:
    scene, chart = drawing.scene, drawing.scene.chart
    notes = [f"Lengths are in {chart.unit}."] if scene.lanes or scene.route else []
    notes *= not scene.cropped
    if drawing.viewport.ruled_in_hexes:
        notes = [f"One hex is 1 {chart.unit}."]
    elif chart.geometry in ("flat", "space"):
        notes.append(f"One square is {number(square(drawing.viewport))} {chart.unit}.")
    if scene.level:
        over = f"its height over {scene.level.name}, in {chart.unit}"
        notes.append(f"Seen from above: the number under a name is {over}.")
    if drawing.labels.populations:
        notes.append("A world's population is in brackets: Heavy, Moderate, Light or Outpost.")
    if drawing.labels.capitals:
        notes.append("An underlined world is a capital.")
    if drawing.labels.populous:
        notes.append("A name in upper case has a billion people or more.")
    if drawing.background.inferred_borders:
        notes.append("Where the chart draws no borders, they follow its worlds' allegiances.")
    if drawing.labels.unnamed:
        notes.append(f"There is no room to name {counted(drawing.labels.unnamed, 'system')}.")
    credits = dict.fromkeys(source.credit for source in chart.contents.sources if source.size)
    return [*notes, *scene.notes, *filter(None, credits)]
