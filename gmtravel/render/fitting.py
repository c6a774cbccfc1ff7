"""How much room blocks take in a terminal, so that an answer can be cut down to one screen."""

from textwrap import wrap

from gmtravel.common.blocks import Block, Grid, Line

_GAP = 2  # between a table's columns


def height(block: Block, columns: int) -> int:
    if isinstance(block, Line):
        return len(wrap(block.text, columns, break_on_hyphens=False)) or 1
    if not isinstance(block, Grid):
        return len(block.lines)
    widths = _widths(block)
    # What will not fit is folded within the widest column.
    widest = widths.index(max(widths))
    room = max(8, widths[widest] - max(0, width(block) - columns))
    rows = sum(len(wrap(row.cells[widest], room)) or 1 for row in block.trimmed().rows)
    return rows + 2 * any(block.headings)


def width(grid: Grid) -> int:
    widths = _widths(grid)
    return sum(widths) + _GAP * (len(widths) - 1)


def narrowed(grid: Grid, columns: int, *spare: str) -> Grid:
    """Remove the `spare` columns from a table, in that order, until it fits."""
    for heading in spare:
        if heading in grid.headings and width(grid) > columns:
            index = grid.headings.index(heading)
            rows = [r._replace(cells=[*r.cells[:index], *r.cells[index + 1 :]]) for r in grid.rows]
            grid = Grid([each for each in grid.headings if each != heading], rows)
    return grid


def _widths(grid: Grid) -> list[int]:
    grid = grid.trimmed()
    headings = [heading.removesuffix(">") for heading in grid.headings]
    return [
        max(map(len, cells)) for cells in zip(headings, *(r.cells for r in grid.rows), strict=True)
    ] or [0]
