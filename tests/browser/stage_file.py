"""A stage in an HTML file, with no server, and a small scene that has one of everything."""

import base64
import json

import numpy as np

from pages.kit.layers import (
    Caption,
    Film,
    Panel,
    Paths,
    PerPlace,
    PerStop,
    Points,
    Readout,
    rectangles,
    square,
    xy,
)
from pages.kit.lesson import Scene
from pages.kit.link import LinkState
from pages.kit.probe import Lattice, Probe
from pages.kit.recording import Recording
from pages.kit.settings import Point, Slider
from pages.kit.stage_script import stage_script
from pages.kit.tour import MoveProbe, Play, Predict, Slide, Step

SIZE = Slider("n", 4, (1, 2, 4, 8, 1000, 4096), "n", whole=True)
WORDS = {
    "n": "Size",
    "answer": "The share is {share}.",
    "plane": "The plane",
    "plane.caption": "Half way is {half}",
    "bar": "The bar",
    "bar.caption": "Share {share} of {size}",
    "sketch": "A sketch",
    "dot": "the dot",
    "ring": "the ring",
    "readout.share": "Share, of all",
    "readout.size": "=Size",
    "readout.half": "Half way",
    "tour.dot": "Here is a dot.",
    "tour.slide": "Its size is {size}.",
    "tour.slide.done": "Now it is large.",
    "tour.drag": "This point moves.",
    "tour.guess": "Does the bar grow?",
    "tour.guess.option.grows": "It grows",
    "tour.guess.option.grows.why": "See it grow.",
    "tour.guess.option.stays": "It stays",
    "tour.guess.option.stays.why": "It cannot stay.",
    "tour.play": "Watch it all.",
}


def _film(stops):
    share = np.array(stops) / (np.array(stops) + 4)
    dot = Points(PerStop(xy(share, 0)[:, None]), size=9, ink="x", label="dot", name="dot")
    ring = Points([(0, 0)], size=20, shape="ring", label="ring", name="ring", answer=True)
    bar = Paths(PerStop(rectangles(0, 0, 1, share)[:, None]), ink="f", fill=True)
    caption = Caption("bar.caption")
    return Film(
        [
            Panel([dot, ring], **square(2), title="plane", caption="plane.caption", name="plane"),
            Panel([bar], title="bar", caption=caption, equal=False, name="bar", answer=True),
            Panel([], title="sketch", name="sketch", tour_only=True, cell=("bar",)),
        ],
        {"share": Readout(share, ".0%"), "size": Readout(stops, ",.0f", answer=False)},
    )


def _probe_film(stops, point):
    half = np.array([point]) / 2
    return Film([Panel([Points(half, ink="f")])], {"half": Readout(half[0, 0])}, answer="")


def _lattice_film(stops, places):
    half = PerPlace(places / 2)
    return Film([Panel([Points(half, ink="f")])], {"half": Readout(half, ".2f")}, answer="")


PROBE = Probe(
    Point("probe", (1.0, 1.0)), _probe_film, (), Lattice(_lattice_film, (-2, 2), (-2, 2), 9)
)
EXAMPLE = Scene(
    "example",
    lambda view: view.stage(SIZE, _film, probe=PROBE),
    tour=(
        Step("dot", adds=("plane", "dot", "sketch"), value=1),
        Step("slide", drops=("sketch",), task=Slide(8)),
        Step("drag", adds=("plane.caption",), probe=(0.7, 0.7), task=MoveProbe()),
        Step("guess", task=Predict(("grows", "stays"), "grows"), reveals=("bar",)),
        Step("play", value=1000, task=Play()),
        Step("whole"),
    ),
)


class _ExampleView(Recording):
    def find(self, key):
        return WORDS.get(key) or super().find(key)


def example(**query):
    state = LinkState.opening("example", query)
    view = _ExampleView(state, EXAMPLE.name, {})
    EXAMPLE.play(view, state)
    return view.stages[0]


def as_base64(film):
    return base64.b64encode(film.content).decode()


def write_page(path, staged, fit=False):
    """The file's address. In it, `stage` is the stage and `reported` what it last reported."""
    films = [as_base64(film) for film in (staged.film, *staged.with_cue, *staged.later())]
    path.write_text(
        f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>A stage</title>
        <meta name="viewport" content="width=device-width">
        <body style="margin: 0"><main style="{"height: 100vh" * fit}"></main>
        <script>{stage_script()}
        const read = (text) => unpack(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)));
        const onStatus = (status) => (window.reported = status);
        const stage = mountStage(document.querySelector("main"), {{ fit: {int(fit)}, onStatus }});
        stage.show({json.dumps(staged.cue)}, {json.dumps(films)}.map(read));
        </script>""",
        encoding="utf-8",
    )
    return path.as_uri()
