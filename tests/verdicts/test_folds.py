"""How `explain` splits the rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold, KFold, PredefinedSplit

import lassoviz as lv
from tests.verdicts.clinic import TABLE, TARGETS

DATA = TABLE.assign(score=TARGETS["squared"])


def held_out_rows(why):
    return [split.test.tolist() for split in why.fitting.cv.splits]


def dated(values):
    table = pd.DataFrame(values, columns=[*"abcdefghij", "y"])
    return table.assign(date=pd.date_range("2020-01-01", periods=len(table)))


def test_a_count_and_a_seed_are_those_of_cross_validate():
    why = lv.explain(DATA, "score", folds=5, seed=3)
    assert why.lam == lv.cross_validate(why.X, why.y, 5, standardize=True, seed=3).lam_1se
    assert held_out_rows(why) != held_out_rows(lv.explain(DATA, "score", folds=5))
    assert "Error on 5 folds" in lv.figures.verdicts(why).picture().words


def test_labels_pairs_and_splitters_name_the_same_folds_though_a_row_is_left_out():
    labels, table = np.repeat(np.arange(4), 40), DATA.copy()
    table.loc[0, "score"] = np.nan
    expected = [(np.flatnonzero(labels[1:] == fold)).tolist() for fold in range(4)]
    for folds in (labels, list(labels), KFold(4).split(table), tuple(KFold(4).split(table))):
        assert held_out_rows(lv.explain(table, "score", folds=folds)) == expected
    by_name = lv.explain(table.assign(part=labels), "score", folds="part")
    assert held_out_rows(by_name) == expected
    assert "part" not in by_name.variables.index


@pytest.mark.parametrize("folds", [None, GroupKFold(4)])
def test_groups_stay_together(folds):
    patient = np.arange(len(DATA)) % 20
    why = lv.explain(DATA.assign(patient=patient), "score", groups="patient", folds=folds)
    assert sum(len(set(patient[rows])) for rows in held_out_rows(why)) == 20


def test_unrelated_random_walks_get_ordered_folds_and_keep_little():
    kept = {"ordered": 0, "shuffled": 0}
    for seed in range(5):
        table = dated(np.random.default_rng(seed).normal(size=(200, 11)).cumsum(axis=0))
        table = table.sample(frac=1, random_state=0)
        why = lv.explain(table, "y")
        assert any("drifts over date" in note for note in why.cautions)
        for split in why.fitting.cv.splits:
            assert table.date.iloc[split.train_rows(200)].max() < table.date.iloc[split.test].min()
        kept["ordered"] += len(why.kept)
        kept["shuffled"] += len(lv.explain(table, "y", folds=10).kept)
    assert 2 * kept["ordered"] < kept["shuffled"]


def test_a_drifting_target_must_be_predicted_better_than_by_carrying_it_forward():
    rng = np.random.default_rng(0)
    trends = dated(rng.normal(0.5, size=(200, 11)).cumsum(axis=0))
    assert "Carrying forward" in lv.explain(trends, "y").outline().performance
    real = trends.assign(y=trends.a + rng.normal(0, 0.1, 200))
    assert "Carrying forward" not in lv.explain(real, "y").outline().performance


def test_dated_rows_that_do_not_drift_are_shuffled_as_usual():
    table = dated(np.random.default_rng(0).normal(size=(200, 11)))
    assert held_out_rows(lv.explain(table, "y")) == held_out_rows(lv.explain(table, "y", folds=10))
    assert "ordered folds" in lv.explain(table, "y", folds="ordered").outline().setting


def test_a_predefined_split_counts_the_rows_that_are_left_out():
    table, labels = lv.diabetes().table, np.arange(442) % 3
    table.loc[:4, "progression"] = np.nan
    by_splitter = lv.explain(table, "progression", folds=PredefinedSplit(labels))
    assert by_splitter.lam == lv.explain(table, "progression", folds=labels).lam
