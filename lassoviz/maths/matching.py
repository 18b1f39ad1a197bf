"""Compare ridge with other weights fairly: at the λ where it fits exactly as well as they do."""

import math

import numpy as np

from lassoviz.maths.checks import Array
from lassoviz.maths.least_squares import Ridge
from lassoviz.maths.roots import find_root


class RidgeFits(Ridge):
    """Ridge that can also find its match for other weights."""

    def matching(self, w: Array) -> float:
        """The λ at which ridge has the same RSS as `w`; ∞ if `w` does no better than all zeros."""
        goal = np.linalg.norm(self.y_along_axes - self.sigma * (self.Vt @ w))
        if goal >= np.linalg.norm(self.y_along_axes):
            return math.inf

        def surplus(log_lam: float) -> float:
            unfitted = self.y_along_axes / (1 + self.sigma**2 / math.exp(log_lam))
            return float(np.linalg.norm(unfitted) - goal)

        # Beyond these, ridge differs from least squares, or from all zeros, by next to nothing.
        low, high = 2 * math.log(self.sigma[-1]) - 25, 2 * math.log(self.sigma[0]) + 40
        return math.exp(find_root(surplus, low, high, 1e-12)) if surplus(low) < 0 else 0.0
