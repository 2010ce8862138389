"""A stronghold's structures drawn to scale, packed in rows."""

from collections.abc import Collection, Iterator
from math import ceil, sqrt
from typing import NamedTuple

from rules_py import Figure, counted
from rules_py.html.markup import Html, tag
from rules_py.strongholds.base import Base, Building
from rules_py.strongholds.construction import floor_of
from rules_py.strongholds.land import SQUARE_FEET
from rules_py.strongholds.structures.catalogue import structure_of
from rules_py.strongholds.structures.structure import Structure

_NARROWEST = 12
_LETTERS_ACROSS = 46
"""How many letters of a label would span the whole drawing."""


class Plot(NamedTuple):
    """Where a building lies, in squares. An annex may leave its last column part empty."""

    building: Building
    structure: Structure
    x: int
    y: int
    across: int
    down: int


def laid_out(buildings: Collection[Building], top: int = 0) -> list[Plot]:
    """Buildings in rows, deepest first, making roughly a wide rectangle."""
    plots = []
    for building in buildings:
        structure = structure_of(building.structure)
        if area := structure.squares(building.level):
            down = max(ceil(min(structure.width, structure.depth) / SQUARE_FEET), 1)
            plots.append(Plot(building, structure, 0, 0, ceil(area / down), down))
    span = max(
        [ceil(1.4 * sqrt(sum(p.across * p.down for p in plots))), *(p.across for p in plots)]
    )
    x, y, bottom, placed = 0, top, top, []
    for plot in sorted(plots, key=lambda plot: (-plot.down, -plot.across)):
        if x + plot.across > span:
            x, y = 0, bottom
        placed.append(plot._replace(x=x, y=y))
        x, bottom = x + plot.across, max(bottom, y + plot.down)
    return placed


def footprint(base: Base, unbuilt: Collection[int] = ()) -> Iterator[Figure]:
    """The drawing, if there is anything to draw. The numbers in `unbuilt` are dashed."""
    ground = laid_out([each for each in base.buildings if not each.upstairs])
    below = max((plot.y + plot.down + 1 for plot in ground), default=0)
    upper = laid_out([each for each in base.buildings if each.upstairs], below)
    if not (plots := ground + upper):
        return
    width = max(_NARROWEST, *(plot.x + plot.across for plot in plots))
    height = max(plot.y + plot.down for plot in plots)
    letter = max(width, height) / _LETTERS_ACROSS
    shapes = [_shape(plot, letter, plot.building.number in unbuilt) for plot in plots]
    step = 10 ** max(len(str(max(width, height))) - 2, 0)
    grid = "".join(f"M{x} 0V{height}" for x in range(0, width + 1, step))
    grid += "".join(f"M0 {y}H{width}" for y in range(0, height + 1, step))
    drawing = tag(
        "svg",
        tag("path", d=grid, class_="grid"),
        shapes,
        viewBox=f"-0.2 -0.2 {width + 0.4} {height + 0.4}",
        font_size=round(letter * 1.7, 2),
        class_="footprint",
        aria_hidden="true",
    )
    covered = counted(floor_of(base, ground_only=True), "square")
    description = f"One possible layout, on a {step * SQUARE_FEET}-foot grid. It covers {covered}."
    description += " Other floors are drawn below." * bool(upper)
    description += " Dashed structures are not yet built." * bool(unbuilt)
    yield Figure(description, drawing)


def _shape(plot: Plot, letter: float, unbuilt: bool) -> Html:
    building, structure, x, y, across, down = plot
    last = structure.squares(building.level) - (across - 1) * down
    outline = f"M{x} {y}h{across}v{last}h-1v{down - last}h{1 - across}z"
    name = str(building)
    options = ([name], name.split(), ["".join(word[0] for word in structure.name.split())])
    fits = (w for w in options if max(map(len, w)) * letter < across and len(w) * 2 * letter < down)
    lines = next(fits, [])
    first = y + down / 2 - (len(lines) - 1.6) * letter
    label = [
        tag("text", line, x=x + across / 2, y=round(first + 2 * at * letter, 2))
        for at, line in enumerate(lines)
    ]
    kind = f"{structure.group} unbuilt" if unbuilt else structure.group
    return tag("g", tag("title", name), tag("path", d=outline), label, class_=kind)
