"""What becomes of each kind of column, and that a note says so."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lassoviz.data import limits
from lassoviz.data.designing import design_of
from lassoviz.data.numerals import quantity
from lassoviz.data.options import Options
from lassoviz.data.wording import distinct, tidy

BASE = {"x": [0.5, 4.0, 2.5, 9.0, 7.5, 1.0], "y": [3.0, 1, 4, 1, 5, 9]}


def cleaned(columns, features=None, **options):
    return design_of(pd.DataFrame(BASE | columns), "y", features, Options.of(options))


def columns_of(design):
    return dict(zip(design.names, design.X.T.tolist(), strict=True))


def test_missing_numbers_take_the_median_of_the_rows_that_have_a_target():
    design = cleaned({"a": [1000, "?", 2, " NA ", 4, 9], "y": [None, 1, 4, 1, 5, 9]})
    assert columns_of(design)["a"] == [4, 2, 4, 4, 9]
    assert design.notes == [
        "Left out 1 row with no y: row 0.",
        "Filled missing numbers with the column's median: 2 in a (4).",
    ]


def test_incomplete_rows_can_be_dropped_instead():
    design = cleaned({"a": [5, -999, 2, None, 4, 9]}, missing=-999, drop_incomplete=True)
    assert design.y.tolist() == [3, 4, 5, 9]
    assert columns_of(design) == {"x": [0.5, 2.5, 7.5, 1], "a": [5, 2, 4, 9]}
    assert design.notes == ["Left out 2 rows missing a number: rows 1 and 3."]


def test_two_levels_become_one_column_and_more_become_one_each():
    design = cleaned({"two": [True, False] * 3, "three": ["b", "a", None, "?", "a", "b"]})
    assert columns_of(design) == {
        "x": BASE["x"],
        "two=True": [1, 0, 1, 0, 1, 0],
        "three=(missing)": [0, 0, 1, 1, 0, 0],
        "three=a": [0, 1, 0, 0, 1, 0],
        "three=b": [1, 0, 0, 0, 0, 1],
    }
    assert "(2 rows)" in design.notes[1]


def test_short_labels_that_differ_in_case_are_neither_merged_nor_split_by_guesswork():
    genotypes = {"gene": ["AA", "Aa", "aa"] * 2}
    with pytest.raises(ValueError, match="`categorical`"):
        cleaned(genotypes)
    assert len(cleaned(genotypes, categorical="gene").names) == 4


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("who", list("abcdef"), "names"),
        ("day", pd.date_range("2020-01-01", periods=6), "dates"),
        ("day", ["1/2/2020", "3/2/2020"] * 3, "dates"),
        ("day", pd.Categorical(pd.date_range("2020-01-01", periods=6)), "dates"),
        ("Sale date", [45123, 45001, None, 44870, 45123, 45300], "dates"),
        ("orderDate", [20240131, 20231201] * 3, "dates"),
        ("created_at", [1.7e9, 1.6e9] * 3, "dates"),
        ("who", pd.Categorical(list("abcdef")), "names"),
        ("Obs", range(1, 7), "row numbers"),
        ("Sr. No.", range(1, 7), "row numbers"),
        ("CustomerNo", [1003, 1001, 1002, 1004, 1006, 1005], "row numbers"),
        ("InvoiceNo", ["C536379", 536365, 536366, 536367, 536368, 536370], "names"),
        ("ticket", ["K 7000", 31977, "K 7052", 32954, "PC 17", 33931], "names"),
        ("patient_id", [71, 3, 19, 40, 8, 5], "row numbers"),
        ("Unnamed: 0", [0, 3, 4, 8, 9, 12], "row numbers"),
        ("nothing", [None] * 6, "empty"),
    ],
)
def test_what_is_no_feature_is_left_out_with_a_note(name, cells, kind):
    design = cleaned({name: cells})
    assert design.names == ["x"]
    assert design.notes[0].startswith(f"Left out as {kind}")


def test_look_alikes_of_row_numbers_stay():
    columns = {"year": range(1947, 1953), "acid": [9, 3, 5, 1, 7, 2], "_id": np.arange(6) / 7}
    assert cleaned(columns).names == ["x", "year", "acid", "_id"]
    assert cleaned({"dose": range(6), "atomic number": range(1, 7)}).names[2] == "atomic number"
    assert cleaned({"id": range(6)}, features=["id"]).names == ["id"]


def test_names_that_often_repeat_are_left_out_but_many_full_groups_stay():
    rng = np.random.default_rng(0)
    columns = {"x": rng.normal(size=2400), "y": rng.normal(size=2400)}
    family = [f"Family {k}" for k in rng.integers(0, 1100, 2400)]
    design = cleaned(
        columns | {"family": family, "store": [f"Market {k}" for k in range(120)] * 20}
    )
    assert (len(design.names), design.encoding.left_out) == (121, {"family": "names"})


@pytest.mark.parametrize("written", ["{} m²", "R$ {}", "CHF {}", "{} €/m2", "{} руб.", "{}°C"])
def test_a_unit_is_no_label(written):
    sizes = [20, 35, 20, 8, 35, 8]
    assert columns_of(cleaned({"a": [written.format(size) for size in sizes]}))["a"] == sizes


@pytest.mark.parametrize("word", ["Market", "Decile", "Junction", "Q"])
def test_a_word_before_a_number_makes_a_label(word):
    assert cleaned({"a": [f"{word} 10", f"{word} 11"] * 3}).names == ["x", f"a={word} 11"]


@pytest.mark.parametrize("layout", ["%Y %b", "%m/%Y", "%YM%m", "%Y年%m月", "%Y%m", "%d%b%Y"])
def test_labels_that_run_by_year_give_the_order_of_the_rows(layout):
    months = pd.date_range("2019-10-01", periods=6, freq="MS").strftime(layout)
    assert (np.diff(cleaned({"period": months}).dates) > 0).all()
    assert (np.diff(cleaned({"period": months[::-1]}).dates) < 0).all()


@pytest.mark.parametrize(
    "cells",
    [
        ["3:45", "2:10", "4:05", "1:59", "3:01", "2:44"],
        [f"S{k}" for k in range(2001, 2007)],
        [1990, 1961, 2004, 1975, 1983, 1999],
    ],
)
def test_look_alikes_of_periods_give_no_order(cells):
    assert cleaned({"a": cells}).dates is None


@pytest.mark.parametrize("days", [[f"2020-01-0{d}" for d in "312465"], [45003, 45001, 45002] * 2])
def test_dates_order_the_rows_though_they_are_not_asked_for(days):
    assert cleaned({"date": days}, features="x").dates.argmin() == 1
    assert cleaned({"birth date": days, "date": days}, exclude="date").dated_by == "date"


def test_look_alikes_of_dates_stay():
    sizes = [45123, 45001, 39000, 44870, 45123, 45300]
    columns = dict.fromkeys(["salary", "updates", "sales_to_date", "PaidToDate"], sizes)
    assert len(cleaned(columns | {"date": [3, 31, 7] * 2}).names) == 6
    assert cleaned({"date": sizes}, features=["date"]).names == ["date"]


def test_a_number_that_a_spreadsheet_turned_into_a_date_is_a_stray():
    with pytest.raises(ValueError, match="row 0 has '2020-05-01"):
        cleaned({"a": [pd.Timestamp("2020-05-01"), 2.5, 8, 3.5, 9, 4]})


def test_a_last_row_graded_average_is_no_summary():
    assert cleaned({"grade": ["good", "poor"] * 2 + ["good", "average"]}).y.tolist() == BASE["y"]


def test_a_column_that_varies_only_by_rounding_is_constant():
    design = cleaned({"sum": [0.3, 0.1 + 0.2] * 3, "fine": [1, 1 + 1e-13, 1] * 2})
    assert np.ptp(design.X[:, 1]) == 0 < np.ptp(design.X[:, 2])
    assert design.notes == ["Took as constant what varies only by rounding: sum."]


def test_a_record_array_is_a_table():
    records = pd.DataFrame(BASE).to_records(index=False)
    assert columns_of(design_of(records, "y", None, Options())) == {"x": BASE["x"]}


def test_a_unit_that_every_cell_shares_is_read_past():
    design = cleaned({"cost": ["$1,200.50", "$3", "-$4", "$9", "$2", "$7"]})
    assert columns_of(design)["cost"] == [1200.5, 3, -4, 9, 2, 7]
    assert len(cleaned({"class": ["1st", "2nd", "3rd"] * 2}).names) == 4


@given(st.integers(0, 5), st.text("abcxyz<>#", min_size=1))
def test_a_stray_cell_never_changes_what_a_column_is(row, stray):
    cells = [3.5, 1, 8, 2, 9, 4]
    cells[row] = stray
    with pytest.raises(ValueError, match=f"row {row} has"):
        cleaned({"a": cells})


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_number_survives_being_written_in_any_locale(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert quantity(text, marks[1]) == (cents / 100, "")


@given(st.lists(st.sampled_from(["a", "b", "a (2)"])))
def test_names_are_made_distinct(names):
    assert len(set(distinct(names))) == len(names)


def test_control_characters_are_spelled_out():
    assert tidy(" a\x1b[31m\nb\u202e ") == r"a\x1b[31m b\u202e"


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"y": list("abcabc")}, "must hold numbers"),
        ({"y": [2] * 6}, "constant"),
        ({"y": [None] * 6}, "Too few rows"),
        ({"x": list("abcdef")}, "No column is left"),
        ({"tags": [["a"]] * 6}, "'tags' holds lists"),
        ({"x": [1j] * 6}, "complex"),
    ],
)
def test_an_unusable_table_is_refused(columns, cause):
    with pytest.raises(ValueError, match=cause):
        cleaned(columns)


def test_levels_that_would_pass_a_limit_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 20)
    with pytest.raises(ValueError, match="'town' has the most levels"):
        cleaned({"town": list("abcabc")})


def test_arrays_are_named_and_left_unchanged():
    X = np.array([[1.5, np.nan], [2, 4], [7, 8], [3, 5]])
    design = design_of(X, [1, 5, 2, 4], None, Options())
    assert columns_of(design) == {"x0": [1.5, 2, 7, 3], "x1": [5, 4, 8, 5]}
    assert np.isnan(X[0, 1])


def test_a_sparse_matrix_is_read_up_to_the_limit():
    X = sparse.csr_array(np.eye(4))
    assert np.array_equal(design_of(X, [1, 5, 2, 4], None, Options()).X, np.eye(4))
    with pytest.raises(ValueError, match="the limit is"):
        design_of(sparse.coo_array((10**6, 10**4)), [], None, Options())


def test_a_target_given_as_values_is_never_its_own_feature_nor_misaligned():
    frame = pd.DataFrame(BASE)
    assert design_of(frame, frame["y"], None, Options()).names == ["x"]
    with pytest.raises(ValueError, match="different order"):
        design_of(frame[["x"]], frame["y"].sort_values(), None, Options())
