import re

import numpy as np
import pytest
from sklearn.linear_model import Lasso

import lassoviz as lv
from lassoviz.data import limits
from lassoviz.data.limits import check_work


def test_a_table_that_could_take_hours_is_refused_before_any_fit():
    rows = np.random.default_rng(0).normal(size=(2800, 2801))
    with pytest.raises(ValueError, match="2,800 features on 2,800 rows could take hours"):
        lv.explain(rows[:, 1:], rows[:, 0] > 0)


def test_a_fitted_model_past_that_limit_is_explained_without_held_out_scores(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXACT_WORK", 999)
    X, y = lv.diabetes()
    why = lv.explain(X, y, model=Lasso(0.5).fit(X, y))
    assert len(why.kept) == 4
    assert not why.held_out
    assert "could take hours" in " ".join(repr(why).split())


@pytest.mark.parametrize("is_exact", [True, False])
@pytest.mark.parametrize("rows", [1500, 2700, 2800, 3500, 17_000])
def test_the_message_names_the_most_features_that_would_do(rows, is_exact):
    with pytest.raises(ValueError, match="could take hours") as refusal:
        check_work(rows, 25_000, is_exact)
    most = int(re.search(r"limit is ([\d,]+)", str(refusal.value))[1].replace(",", ""))
    check_work(rows, most, is_exact)
    with pytest.raises(ValueError, match="could take hours"):
        check_work(rows, most + 1, is_exact)
