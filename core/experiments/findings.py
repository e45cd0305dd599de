"""Chooses, at each stop of a film, the finding that its numbers support."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike


def first_true[Finding](cases: Mapping[Finding, ArrayLike], otherwise: Finding) -> list[Finding]:
    """At each stop, the first finding whose condition holds. One bool stands for all stops."""
    names = [*cases, otherwise]
    holds = np.array(np.broadcast_arrays(*cases.values(), True), bool)
    return [names[index] for index in holds.argmax(axis=0)]
