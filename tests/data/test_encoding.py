"""New rows are read as the training rows were; the target and side columns stay with their rows."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from tests.data.shops import clean, shops

SHOPS = shops()
MESSY = SHOPS.assign(
    rent=[f"R$ {rent:.2f}".replace(".", ",") for rent in SHOPS.rent],
    ads=SHOPS.ads.mask(SHOPS.index == 4, -999),
    owner=["Ms", "Mr."] * 19 + ["mr.", "Ms"],
    name=[f"shop {i}" for i in range(40)],
).replace({"Mr.": "male", "mr.": "Male.", "Ms": "female"})
DESIGN = clean(MESSY)
ROW = {"owner": "MALE", "rent": 120, "ads": None, "staff": "7", "region": "West"}


def test_the_training_rows_come_out_the_same_in_any_column_order(tmp_path):
    encoding = pickle.loads(pickle.dumps(DESIGN.encoding))
    assert_array_equal(encoding.apply(MESSY.iloc[:, ::-1].drop(columns="sales")), DESIGN.X)
    MESSY.to_csv(path := tmp_path / "new.csv", sep=";")
    assert_array_equal(encoding.apply(path), DESIGN.X)


@pytest.mark.parametrize("rows", [ROW, pd.Series(ROW), [ROW], {k: [v] for k, v in ROW.items()}])
def test_a_new_row_takes_the_training_median_and_spellings(rows):
    median = SHOPS.ads.drop(4).median()
    assert DESIGN.encoding.apply(rows).tolist() == [[0, 0, 0, 1, 7, median, 120, 1]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROW | {"region": "Mars"}, "'region' has the level 'Mars', which the model has never seen"),
        (ROW | {"region": None}, "'region' is missing"),
        (ROW | {"rent": "$5"}, r"row 0 has '\$5'"),
        (MESSY.drop(columns="staff"), "no column 'staff'"),
    ],
)
def test_a_row_that_cannot_be_read_is_refused(rows, cause):
    with pytest.raises(ValueError, match=cause):
        DESIGN.encoding.apply(rows)


def test_features_know_their_columns_even_after_some_are_removed():
    region, *_, owner = DESIGN.encoding.variables
    assert [DESIGN.names[j] for j in region.features] == [f"region={x}" for x in region.levels]
    assert (region.baseline, owner.baseline, list(owner.levels)) == (None, "female", ["male"])
    assert DESIGN.encoding.left_out == {"name": "names"}
    fewer = DESIGN.without([1, 4])
    assert [v.name for v in fewer.encoding.variables] == ["region", "ads", "rent", "owner"]
    assert_array_equal(fewer.encoding.apply(MESSY.drop(columns="staff")), fewer.X)


def test_many_columns_of_text_take_one_note():
    table = SHOPS.assign(**{f"text{j}": np.roll(SHOPS.region, j) for j in range(42)})
    (note,) = clean(table).notes
    assert note.startswith("Made 172 features")


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("No", "Yes"),
        ("nein", "ja"),
        (False, True),
        (0, 1),
        (1, 2),
        ("unpaid", "paid"),
        ("нет", "да"),
    ],
)
def test_a_target_with_two_values_is_yes_or_no(no, yes):
    table = SHOPS.assign(sales=[yes, no, no, no] * 10)
    design = clean(table)
    assert (design.outcomes, design.y.tolist()) == ((str(yes), str(no)), [1, 0, 0, 0] * 10)
    assert clean(table, positive=no).y.tolist() == [0, 1, 1, 1] * 10


def test_two_numbers_can_stay_numbers():
    design = clean(SHOPS.assign(sales=[3, 7] * 20), numeric_target=True)
    assert (design.outcomes, design.y[:2].tolist()) == (None, [3, 7])


def test_a_target_with_more_words_needs_positive():
    with pytest.raises(ValueError, match="`positive`"):
        clean(SHOPS, "region")
    with pytest.raises(ValueError, match="Did you mean 'South'"):
        clean(SHOPS, "region", positive="Sooth")
    assert clean(SHOPS, "region", positive="south").y.tolist() == [0] * 10 + [1] * 10 + [0] * 20


def test_side_columns_stay_with_their_rows():
    table = SHOPS.assign(sales=SHOPS.sales.mask(SHOPS.index < 3)).set_axis(range(100, 140))
    design = clean(table, sample_weight="rent", groups="region", fold_labels=np.arange(40) % 5)
    assert design.names == ["staff", "ads"]
    assert_array_equal(design.sample_weight, SHOPS.rent[3:])
    assert_array_equal(design.groups, np.repeat([1, 2, 0, 3], 10)[3:])
    assert_array_equal(design.fold_labels, np.arange(3, 40) % 5)
    assert_array_equal(design.row_labels, range(103, 140))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"sample_weight": [1] * 39 + [-1]}, "negative in row 39"),
        ({"groups": ["a"] * 39 + [None]}, "`groups` is missing in row 39"),
        ({"groups": [1, 2]}, "each of the 40 rows"),
    ],
)
def test_a_bad_side_column_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        clean(SHOPS, **given)


@pytest.mark.parametrize("layout", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%Y%m%d", None])
def test_dates_give_the_order_of_the_rows(layout):
    order = np.random.default_rng(0).permutation(40)
    dates = pd.date_range("2020-12-03", periods=40, freq="5D")[order]
    design = clean(SHOPS.assign(date=dates.strftime(layout) if layout else dates))
    assert (design.dated_by, design.dates.argsort().argsort().tolist()) == ("date", order.tolist())
    assert_array_equal(clean(SHOPS.set_axis(dates)).dates.argsort(), design.dates.argsort())


def test_a_target_with_other_row_labels_is_not_paired_by_position():
    X, y = SHOPS.drop(columns="sales"), SHOPS.sales
    for gone in (5, 39):
        with pytest.raises(ValueError, match="different row labels"):
            clean(X.drop(gone), y.drop(20))
    part = y.sample(30, random_state=0)
    for rows in (X.loc[part.index].reset_index(drop=True), X.loc[part.index].to_numpy()):
        assert_array_equal(clean(rows, part).y, part)


def test_a_code_for_missing_is_known_though_no_training_row_had_it():
    table = shops()
    rows = table[:2].assign(staff=[-999, None])
    assert clean(table).encoding.apply(rows)[:, 4].tolist() == [table.staff.median()] * 2
    assert clean(table, as_written="staff").encoding.apply(rows)[0, 4] == -999


def test_a_matrix_of_new_rows_must_be_as_wide_as_the_first():
    X = np.random.default_rng(0).normal(size=(9, 4))
    encoding = clean(X[:, :3], X[:, 3]).encoding
    assert encoding.apply(X[0, :3]).tolist() == [X[0, :3].tolist()]
    with pytest.raises(ValueError, match="4 columns; the model's had 3"):
        encoding.apply(X)
