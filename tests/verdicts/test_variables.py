"""The user's own columns: their verdicts, their names, and new rows of them."""

import numpy as np
import pytest

import lassoviz as lv
from tests.verdicts.clinic import TABLE, TARGETS

WHY = lv.explain(TABLE.assign(born="2001-02-03"), TARGETS["squared"], alpha=0.1)


def test_there_is_a_row_for_each_column():
    assert list(WHY.variables.index) == list(TABLE)
    site = WHY.variables.loc["site"]
    assert (site.verdict, site.features) == ("kept", 3)
    assert site.kept == np.count_nonzero(WHY.table.weight[WHY.table.variable == "site"])
    assert site.kept_share >= WHY.table.kept_share["site=west"] > 0.5
    dose = WHY.table.loc["dose"]
    assert WHY.variables.reason["dose"] == f"Its weight is {dose.weight:.3g}. {dose.reason}"


@pytest.mark.parametrize("name", ["site", "SITE", " Site "])
def test_a_variable_is_found_by_one_rule_everywhere(name):
    assert "uses site." in WHY[name]
    assert "site" not in WHY.without(name).variables.index
    assert lv.explore(WHY, feature=name).feature == "site=west"
    assert lv.figures.one_case(WHY, feature=name).feature == "site=west"


def test_a_column_that_was_left_out_says_why():
    with pytest.raises(ValueError, match="left out as dates"):
        WHY["born"]


def test_a_level_is_compared_with_its_baseline():
    assert "smoker being yes rather than no lowers" in WHY["smoker"]
    assert "smoker being yes rather than no lowers" in WHY["smoker=yes"]


def test_new_rows_are_read_as_the_old_ones_were():
    expected = WHY.X @ WHY.table.weight + WHY.intercept
    assert WHY.predict(TABLE.iloc[:5, ::-1]) == pytest.approx(expected[:5])
    assert WHY.predict(TABLE.iloc[3].to_dict()) == pytest.approx(expected[3:4])
    with pytest.raises(ValueError, match="'south'"):
        WHY.predict(TABLE.assign(site="south"))
    with pytest.raises(ValueError, match="'dose'"):
        WHY.predict(TABLE.drop(columns="dose"))


def test_resampling_is_in_the_table_and_the_paragraph_unless_declined():
    share = WHY.how_often_kept()["noise"]
    assert WHY.table.kept_share["noise"] == share
    assert f"kept in {share:.0%} of resamples" in WHY["noise"]
    quick = lv.explain(TABLE, TARGETS["squared"], alpha=0.1, resample=False)
    assert quick.table.kept_share.isna().all()
    assert "resamples" not in quick["noise"] + repr(quick)
