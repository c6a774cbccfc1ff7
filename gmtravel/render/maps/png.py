"""An SVG map as a PNG picture, for phones and chat."""

import html
import re
import subprocess
from contextlib import suppress

from resvg_py import svg_to_bytes

from gmtravel.common.errors import Barred
from gmtravel.render.maps.markup import PAPER, element, text

_ZOOM = 2  # so that the lettering is sharp on a phone
_LONGEST_SIDE = 4096  # pixels
# resvg leaves out text unless it has a font of the exact name. Its own `sans-serif` means only
# Liberation Sans on Linux, and only Arial on macOS and Windows.
_FONTS = ("Arial", "Liberation Sans", "Helvetica", "Arimo", "Noto Sans", "FreeSans", "DejaVu Sans")
_UPPER_CASE = re.compile(r'(text-transform:uppercase"[^>]*>)([^<]*)')  # resvg ignores this style


def png_map(svg: str) -> bytes:
    """Draw one of our own maps. Its names are escaped text, so it refers to no file or address."""
    font = next(filter(_draws, _FONTS), None) or _system_font()
    if not _draws(font):
        raise Barred(
            "No font was found on this computer, so a PNG would have no names. Nothing was saved. "
            "Install a font such as DejaVu Sans, or save the map as SVG: `map --out map.svg`."
        )
    svg = _UPPER_CASE.sub(
        lambda found: found[1] + html.escape(html.unescape(found[2]).upper()), svg
    )
    # resvg would paint the white outline of a name over its underline.
    svg = svg.replace('text-decoration="underline"', 'text-decoration="underline" stroke="none"')
    sides = svg.partition('viewBox="')[2].partition('"')[0].split()
    zoom = min(_ZOOM, _LONGEST_SIDE / max(map(float, sides)))
    return svg_to_bytes(svg, background=PAPER, zoom=zoom, sans_serif_family=font)


def _draws(font: str) -> bool:
    """Say whether resvg can write in this font, by comparing a letter with an empty picture."""

    def drawn(inside: str) -> bytes:
        svg = element("svg", inside, xmlns="http://www.w3.org/2000/svg", width=16, height=16)
        return svg_to_bytes(svg, sans_serif_family=font)

    return drawn(text(14j, "H", 14, font_family="sans-serif")) != drawn("")


def _system_font() -> str:
    """Ask fontconfig for the name of any font that has Latin letters."""
    with suppress(OSError):
        command = ["fc-match", "--format=%{family[0]}", "sans-serif:lang=en"]
        return subprocess.run(command, capture_output=True).stdout.decode(errors="replace")
    return ""
