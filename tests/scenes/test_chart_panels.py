"""A chart's marks become layers at the same numbers."""

import numpy as np
import pytest

from pages.kit.chart_panels import chart_panel
from pages.kit.charts import Area, Axis, Bars, Dots, Line, Note, Rule
from pages.kit.encode import encode
from pages.kit.layers import Film, PerStop

PLAIN = {"x": Axis(""), "y": Axis("")}


def test_a_moving_line_keeps_its_axes_still():
    panel = chart_panel(Line([0, 10], PerStop([[1, 2], [3, 5]])), **PLAIN)
    assert panel.layers[0].at.values.tolist() == [[[0, 1], [10, 2]], [[0, 3], [10, 5]]]
    assert (panel.x, panel.y) == (pytest.approx((-0.4, 10.4)), pytest.approx((-0.2, 5.2)))


def test_a_rule_crosses_the_whole_panel_at_each_stop():
    panel = chart_panel(Rule(x=PerStop([1, 2])), x=Axis(""), y=Axis("", domain=(0, 7)))
    assert panel.layers[0].at.values.tolist() == [[[[1, 0], [1, 7]]], [[[2, 0], [2, 7]]]]


def test_bars_on_a_logarithmic_axis_start_at_its_foot():
    panel = chart_panel(Bars([1], [100], width=1), x=Axis(""), y=Axis("", True, (0.1, 1000)))
    assert panel.layers[0].at.tolist() == [[[0.5, 0.1], [1.5, 0.1], [1.5, 100], [0.5, 100]]]


def test_every_kind_of_mark_encodes_fixed_or_moving():
    for y in (np.arange(1.0, 4), PerStop(np.arange(1.0, 7).reshape(2, 3))):
        x = np.arange(3)
        marks = Line(x, y, steps=True), Dots(x, y, error=0.1), Bars(x, y), Area(x, y)
        panel = chart_panel(*marks, Rule(y=1, to=2), Note(PerStop([0, 1]), 2, text="k"), **PLAIN)
        assert len(panel.layers) == 7
        assert "k" in encode(Film([panel]), (0.0, 1.0)).keys
