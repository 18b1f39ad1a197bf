"""A small clean table, for tests to spoil in one way each."""

import numpy as np
import pandas as pd

from lassoviz.data.designing import design_of
from lassoviz.data.options import Options


def shops(n=40, seed=0):
    rng = np.random.default_rng(seed)
    staff = rng.integers(5, 30, n)
    return pd.DataFrame(
        {
            "region": np.repeat(["North", "South", "East", "West"], n // 4),
            "staff": staff,
            "ads": rng.integers(10, 100, n),
            "rent": rng.uniform(100, 300, n).round(2),
            "sales": 180 + 11 * staff + rng.integers(-20, 20, n),
        }
    )


def clean(data, target="sales", features=None, **options):
    known = {name: options.pop(name) for name in Options.__annotations__ if name in options}
    return design_of(data, target, features, Options.of(known), **options)


def assert_same(design, table):
    expected = clean(table)
    assert design.names == expected.names
    np.testing.assert_allclose(design.X, expected.X, rtol=1e-14)
    np.testing.assert_array_equal(design.y, expected.y)
