"""The scatter diagram: a patch of the battle grid, with an arrow for each thing that flew."""

from collections.abc import Iterator, Sequence

from rules_py import Figure, counted
from rules_py.forum.combat import SCATTER, Compass, Flight
from rules_py.html.markup import Html, tag

_SQUARE = 20


def diagram(flights: Sequence[Flight], attacker: Compass | None = None) -> Figure:
    """North is up. The rim shows the face of the d8 for each direction."""
    reach = max([2, *(abs(at) for flight in flights for at in flight.end)])
    edge, rim = reach * _SQUARE + _SQUARE // 2, (reach + 1) * _SQUARE
    lines = range(-edge, edge + 1, _SQUARE) if reach <= 50 else (-edge, edge)
    grid = "".join(f"M{at} {-edge}V{edge}M{-edge} {at}H{edge}" for at in lines)
    faces = (
        tag("text", str(face), x=way.step[0] * rim, y=way.step[1] * rim, class_="face")
        for face, way in SCATTER.value.items()
    )
    size = rim + _SQUARE // 2
    drawing = tag(
        "svg",
        tag("path", d=grid, class_="grid"),
        faces,
        tag("circle", r=7, class_="start"),
        _token("A", (-attacker.step[0], -attacker.step[1]), "attacker") if attacker else None,
        _arrows(flights),
        viewBox=f"{-size} {-size} {2 * size} {2 * size}",
        class_="scatter",
        aria_hidden="true",
    )
    said = [f"{f.what}: {counted(f.squares, 'square')} {f.way}." for f in flights]
    if attacker:
        said.append("A is the attacker.")
    return Figure(" ".join(said), drawing)


def _arrows(flights: Sequence[Flight]) -> Iterator[Html]:
    for flight in flights:
        (x1, y1), (x2, y2) = ((x * _SQUARE, y * _SQUARE) for x, y in (flight.start, flight.end))
        yield tag("line", x1=x1, y1=y1, x2=x2, y2=y2)
    for flight in flights:
        kind, _, number = flight.what.lower().partition(" ")
        yield _token(number or "T", flight.end, kind)


def _token(letter: str, square: tuple[int, int], kind: str) -> Html:
    place = f"translate({square[0] * _SQUARE} {square[1] * _SQUARE})"
    return tag("g", tag("circle", r=8), tag("text", letter), transform=place, class_=kind)
