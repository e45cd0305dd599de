"""A chart that follows no slider, drawn in one of two ways."""

import html
import json
import re
from dataclasses import replace
from functools import lru_cache

lazy import vl_convert

from pages.kit import vega
from pages.kit.base_view import WordedChart
from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Axis, Mark, Note
from pages.kit.layers import Film
from pages.kit.link import LinkState
from pages.kit.palette import INKS
from pages.kit.stage import Staged, prepare_stage

from .parcels import name_of

_SIZES = {"small": (235, 220), "narrow": (350, 320), "wide": (560, 330)}
"""The style sheet shows the one that fits."""


@lru_cache(maxsize=64)
def _svg(spec: str) -> str:
    """Its inks are the style sheet's, so one picture serves both themes."""
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    for name, (light, _) in INKS.items():
        svg = svg.replace(f'"{light}"', f'"var(--ink-{name})"')
    own = name_of(spec.encode())  # several pictures stand in one page
    return re.sub(r'(id="|url\(#)clip', rf"\g<1>{own}-", svg)


def as_svg(chart: WordedChart) -> str:
    """The live app's own Vega-Lite chart. It takes the extra `export`, and much memory."""
    spec = vega.spec(tuple(map(vega.structure, chart.marks)), chart.x, chart.y, 1.0, False)
    rows = vega.table(chart.marks, chart.texts, chart.x, chart.y).to_pylist()
    config = spec["config"] | {"view": {"stroke": None}}
    whole = spec | {"data": {"values": rows}, "config": config, "autosize": "fit"}
    pictures = "".join(
        f'<div class="{name}">{_svg(json.dumps(whole | {"width": w, "height": h}))}</div>'
        for name, (w, h) in _SIZES.items()
    )
    label = html.escape(chart.description)
    return f'<div class="drawn" role="img" aria-label="{label}">{pictures}</div>'


def as_stage(chart: WordedChart, state: LinkState) -> Staged:
    """A stage with no slider, which needs nothing beyond the live app's requirements."""

    def as_it_stands(text: str) -> str:
        return text and f"={text}"

    def worded(mark: Mark, text: str) -> Mark:
        if isinstance(mark, Note):
            return replace(mark, text=as_it_stands(text), label="", answer=False)
        return replace(mark, label=as_it_stands(text), answer=False)

    def axis(each: Axis) -> Axis:
        names = tuple(map(as_it_stands, each.names))
        return replace(each, label=as_it_stands(each.label), names=names)

    marks = map(worded, chart.marks, chart.texts, strict=True)
    headroom = as_it_stands("\xa0")  # the chart's own title stands above the stage
    film = Film([chart_panel(*marks, x=axis(chart.x), y=axis(chart.y), title=headroom)], answer="")
    plain = LinkState.opening(state.page, {"lang": state.language})
    staged = prepare_stage(
        "chart", plain.words(), plain, lambda make, *args: make(*args), None, lambda _: film, ()
    )
    staged.cue["ui"] = staged.cue["ui"] | {"picture": chart.description}
    return staged
