"""The one way to draw a chart: SVG in the page's colours, with values to read by touch or key.

Marks are placed in percentages and only lines are stretched, so type and dots keep their size.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, log
from typing import NamedTuple

from cardlib.reasons import Voice
from cardlib.ui.nodes import Node, h

Point = tuple[float, float]


class Axis(NamedTuple):
    """It runs from the lowest of `ticks` to the highest. Each has its label, which may be empty."""

    title: str
    ticks: Mapping[float, str]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        ends = (min(self.ticks), max(self.ticks), value)
        low, high, here = map(log, ends) if self.logarithmic else ends
        return (here - low) / (high - low)


def axis_to(title: str, most: float, label: Callable[[int], str]) -> Axis:
    """From 0 to `most` or a little over, in at most five round steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= most)
    return Axis(title, {n * step: label(n * step) for n in range(max(ceil(most / step), 1) + 1)})


class Series(NamedTuple):
    """`style` is a colour and a pattern from chart.css. One with a `label` is in the key."""

    points: Sequence[Point]
    style: str
    label: str = ""
    dots: bool = False


@dataclass
class Chart:
    """`readings` says in words what the chart shows at some places along `x`, from the left."""

    description: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    readings: Mapping[float, str]
    reading: int | None = None

    def __post_init__(self) -> None:
        self._marks = [self._mark(series) for series in self.series]

    def draw(self, voice: Voice, name: str = "chart") -> Node:
        """Two charts in one widget need different names."""
        places, at = list(self.readings), self.reading
        said = voice("chart.touch") if at is None else self.readings[places[at]]
        picture = h(
            "svg",
            self._scales(),
            at is not None and _upright("line.cursor", self._across(places[at])),
            self._marks,
            role="img",
            aria_label=self.description,
        )
        # An unseen slider lies over the picture, for the keyboard and for screen readers.
        slider = h(
            "input",
            type="range",
            name=name,
            min=0,
            max=len(places) - 1,
            value=str(at or 0),
            on=self._read,
            aria_label=voice("chart.slider", axis=self.x.title),
            aria_valuetext=self.readings[places[at or 0]],
            data_places=" ".join(f"{self.x.share(place):.3f}" for place in places),
        )
        key = (h("span", _sample(each), each.label) for each in self.series if each.label)
        return h(
            "figure.graph",
            h("p.reading", said, also="unread" if at is None else ""),
            h("p.axis-title", self.y.title),
            h(".graph-area", picture, slider),
            h("p.axis-title.across", self.x.title),
            h("p.graph-key", key),
            key=name,
        )

    def _read(self, text: str) -> None:
        if text in map(str, range(len(self.readings))):
            self.reading = int(text)

    def _across(self, x: float) -> str:
        return f"{100 * self.x.share(x):.1f}%"

    def _down(self, y: float) -> str:
        return f"{100 - 100 * self.y.share(y):.1f}%"

    def _scales(self) -> Iterable[Node]:
        for x, label in self.x.ticks.items():
            yield _upright("line.rule", self._across(x))
            yield h("text.across", label, x=self._across(x), y="100%", dy="1.3em")
        for y, label in self.y.ticks.items():
            yield h("line.rule", x1=0, x2="100%", y1=self._down(y), y2=self._down(y))
            yield h("text.down", label, x=-7, y=self._down(y), dy=".35em")

    def _mark(self, series: Series) -> Node:
        if series.dots:
            dots = (
                h("circle", cx=self._across(x), cy=self._down(y), r=5) for x, y in series.points
            )
            return h("g.series", dots, also=series.style)
        points = " ".join(
            f"{1000 * self.x.share(x):.0f},{1000 - 1000 * self.y.share(y):.0f}"
            for x, y in series.points
        )
        line = h("polyline.series", points=points, also=series.style)
        return h("svg", line, viewBox="0 0 1000 1000", preserveAspectRatio="none")


def _upright(spec: str, across: str) -> Node:
    return h(spec, x1=across, x2=across, y1=0, y2="100%")


def _sample(series: Series) -> Node:
    mark = h("circle", cx=13, cy=6, r=5) if series.dots else h("line", x1=0, x2=26, y1=6, y2=6)
    return h("svg.series", mark, width=26, height=12, also=series.style, aria_hidden="true")
