"""Colours that mean different things look different, to any reader."""

from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.colors import to_rgb

from lassoviz.scenes.style import FEATURES, INK, LHS, RHS

# On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
SIGHTS = {
    "full": np.eye(3),
    "protan": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deutan": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritan": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
TO_XYZ = np.array([(0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)])


def xyz(color, sight="full"):
    """As shares of white's."""
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ (SIGHTS[sight] @ linear).clip(0, 1) / TO_XYZ.sum(axis=1)


def difference(one, other, sight):
    """The distance in CIELAB, where about 2 is just noticeable."""
    x, y, z = np.cbrt(xyz(one, sight)) - np.cbrt(xyz(other, sight))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_feature_looks_like_no_other_nor_like_a_wall(sight):
    for pair in [*combinations(FEATURES, 2), *product(FEATURES, (LHS, RHS, INK))]:
        assert difference(*pair, sight) > 8, pair


def test_feature_names_stand_out_from_the_paper():
    assert min(1.05 / (xyz(color)[1] + 0.05) for color in FEATURES) > 3
