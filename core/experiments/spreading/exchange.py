"""The heat equation at its simplest: neighbouring places that swap a share of their dots."""

from dataclasses import dataclass

import numpy as np

from ...types import Array

CROWD = (10, 50, 10)
SHARE = 0.1


@dataclass(frozen=True)
class Exchange:
    before: Array  # (places,) dots
    sent: Array  # (places,) to each neighbour
    after: Array  # (places,)


def exchange(counts: tuple[int, ...] = CROWD) -> Exchange:
    """Every place in a row sends SHARE of its dots to each of its neighbours."""
    before = np.array(counts)
    sent = SHARE * before
    rightwards = np.pad(sent[:-1] - sent[1:], 1)  # the net flow over each border; none at the ends
    return Exchange(before, sent, after=before - np.diff(rightwards))
