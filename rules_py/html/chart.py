"""Charts as SVG, each with its numbers as a table beside it."""

from collections.abc import Iterator
from math import ceil, floor, log10

from rules_py.core.numbers import percent, show
from rules_py.core.result import Chart
from rules_py.html.markup import Html, scrolling, tag

_WIDTH, _HEIGHT = 380, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 372, 8, 134


def chart_html(chart: Chart) -> Html:
    """A figure with its caption, legend and text form."""
    written = percent if chart.chances else show
    rows = [
        tag("tr", tag("td", label), (tag("td", written(s[at])) for s in chart.series.values()))
        for at, label in enumerate(chart.labels)
    ]
    head = tag("tr", (tag("th", name, scope="col") for name in (chart.x_label, *chart.series)))
    legend = [tag("li", name, class_=f"series-{at % 8}") for at, name in enumerate(chart.series)]
    return tag(
        "figure",
        tag("figcaption", chart.title),
        tag("svg", _marks(chart), viewBox=f"0 0 {_WIDTH} {_HEIGHT}", aria_hidden="true"),
        tag("ul", legend, class_="calc-legend") if len(legend) > 1 else None,
        tag(
            "details",
            tag("summary", "As a table"),
            scrolling(
                tag("table", tag("thead", head), tag("tbody", rows), class_="calc-table"),
                chart.title,
            ),
        ),
        class_="calc-chart",
    )


def _ticks(low: float, high: float) -> list[float]:
    """A few round heights that take in zero and all the data."""
    rough = (high - low or 1) / 4
    power = 10.0 ** floor(log10(rough))
    step = next(size * power for size in (1, 2, 5, 10, 20) if size * power >= rough)
    first = floor(low / step)
    return [at * step for at in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


def _short(height: float) -> str:
    for size, mark in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e4, "k")):
        if abs(height) >= size:
            return show(height / (1e3 if mark == "k" else size)) + mark
    return show(height)


def _marks(chart: Chart) -> Iterator[Html]:
    series = [[float(height) for height in heights] for heights in chart.series.values()]
    every = [0.0, *(height for heights in series for height in heights)]
    ticks = _ticks(min(every), max(every))
    slot = (_RIGHT - _LEFT) / max(len(chart.labels), 1)

    def y(height: float) -> float:
        return round(_BOTTOM - (height - ticks[0]) / (ticks[-1] - ticks[0]) * (_BOTTOM - _TOP), 1)

    def x(at: float) -> float:
        return round(_LEFT + at * slot, 1)

    for tick in ticks:
        yield tag("line", x1=_LEFT, x2=_RIGHT, y1=y(tick), y2=y(tick), class_="grid")
        text = f"{show(tick * 100)}%" if chart.chances else _short(tick)
        yield tag("text", text, x=_LEFT - 5, y=round(y(tick) + 3, 1), text_anchor="end")
    widest = max(map(len, chart.labels), default=1) * 5.5 + 8
    for at in range(0, len(chart.labels), ceil(widest / slot)):
        yield tag("text", chart.labels[at], x=x(at + 0.5), y=_BOTTOM + 14, text_anchor="middle")
    yield tag("text", chart.x_label, x=(_LEFT + _RIGHT) // 2, y=_HEIGHT - 5, text_anchor="middle")

    share = 0.8 / max(len(series), 1)
    for number, heights in enumerate(series):
        colour = f"series-{number % 8}"
        if chart.kind == "lines":
            points = " ".join(f"{x(at + 0.5)},{y(height)}" for at, height in enumerate(heights))
            yield tag("polyline", points=points, class_=colour)
            continue
        for at, height in enumerate(heights):
            yield tag(
                "rect",
                x=x(at + 0.1 + number * share),
                y=min(y(height), y(0)),
                width=round(slot * share, 1),
                height=round(abs(y(height) - y(0)), 1),
                class_="marked" if at == chart.marked else colour,
            )
