from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer

import lassoviz as lv


def test_the_breast_cancer_table_is_the_published_one():
    ours, theirs = lv.breast_cancer(), load_breast_cancer()
    assert_allclose(ours.table[list(theirs.feature_names)], theirs.data, rtol=1e-14)
    assert_array_equal(ours.table["diagnosis"], theirs.target_names[theirs.target])
    assert ours.names == tuple(theirs.feature_names)
    X, y = ours
    assert_allclose(X * theirs.data.std(axis=0) + theirs.data.mean(axis=0), theirs.data, atol=1e-9)
    assert_array_equal(y, theirs.target_names[theirs.target] == "malignant")
