"""The intrinsic dimension of any table of points, read from the weighted-average denoiser."""

from .balls import Comparison
from .estimate import Estimate, estimate_dimension

__all__ = ["Comparison", "Estimate", "estimate_dimension"]
