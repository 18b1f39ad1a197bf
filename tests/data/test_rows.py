"""Rows that are not data are left out and accounted for; rows that are data never are."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.data.shops import assert_same, clean, shops

SHOPS = shops()
GROUPS = [SHOPS[i : i + 10] for i in range(0, 40, 10)]


def summary(rows, statistic="sum", label=None, only=None):
    numbers = rows[only] if only else rows.select_dtypes("number")
    return pd.DataFrame([{"region": label, **numbers.agg(statistic).round(2)}])


def stacked(*parts):
    rows = [row for part in parts for row in part.to_dict("records")]
    return pd.DataFrame(rows, columns=SHOPS.columns)


def with_subtotals(groups, above=False, **how):
    pairs = [[group, summary(group, **how)][:: -1 if above else 1] for group in groups]
    return [part for pair in pairs for part in pair]


DESCRIBED = ["count", "mean", "std", "min", "median", "max"]
SUMMARIES = {
    "a sum under the target alone": [SHOPS, summary(SHOPS, only=["sales"])],
    "a median under the target alone": [SHOPS, summary(SHOPS, "median", only=["sales"])],
    "a total in any language": [SHOPS, summary(SHOPS, label="合計")],
    "a total on top": [summary(SHOPS, label="Итого"), SHOPS],
    "a total whose target is a mean": [SHOPS, summary(SHOPS).assign(sales=SHOPS.sales.mean())],
    "a total with a ratio in it": [SHOPS, summary(SHOPS).assign(sales=387.654)],
    "a total sorted into the middle": [SHOPS[:17], summary(SHOPS, label="World"), SHOPS[17:]],
    "a total, and the tax on it": [SHOPS, summary(SHOPS), summary(SHOPS[:7], only=["sales"])],
    "only extremes": [SHOPS, summary(SHOPS, "min", "Low"), summary(SHOPS, "max", "High")],
    "a stale total": [SHOPS, summary(SHOPS[:33], label="Total")],
    "a mean, then a total": [SHOPS, summary(SHOPS, "mean", "Ø"), summary(SHOPS, label="Σ")],
    "a block of statistics": [SHOPS, *(summary(SHOPS, name, name) for name in DESCRIBED)],
    "statistics on top": [*(summary(SHOPS, name, name) for name in DESCRIBED), SHOPS],
    "subtotals": [*with_subtotals(GROUPS, label="Summe"), summary(SHOPS, label="Gesamt")],
    "subtotals of the target alone": with_subtotals(GROUPS, only=["sales"]),
    "subtotals above": [*with_subtotals(GROUPS, above=True), summary(SHOPS)],
    "means of groups": with_subtotals(GROUPS, statistic="mean"),
    "a total of the subtotals too": [*with_subtotals(GROUPS), summary(pd.concat([SHOPS] * 2))],
    "nested subtotals": [
        *with_subtotals(GROUPS[:2]),
        summary(SHOPS[:20]),
        *with_subtotals(GROUPS[2:]),
        summary(SHOPS[20:]),
        summary(SHOPS),
    ],
    "groups of one row": with_subtotals([SHOPS[:1], SHOPS[1:20], SHOPS[20:21], SHOPS[21:]]),
}


@pytest.mark.parametrize("kind", SUMMARIES)
def test_a_summary_is_known_by_its_arithmetic(kind):
    table = stacked(*SUMMARIES[kind])
    design = clean(table)
    assert_same(design, SHOPS)
    assert re.match(rf"Left out {len(table) - 40} rows? of totals", design.notes[0])


def test_a_summary_needs_no_label_and_may_be_negative():
    table = -stacked(*with_subtotals(GROUPS), summary(SHOPS)).drop(columns="region")
    assert_same(clean(table), -SHOPS.drop(columns="region"))


def test_a_total_does_not_hide_that_the_target_is_yes_or_no():
    table = SHOPS.assign(sales=(SHOPS.sales > 350).astype(int))
    assert clean(stacked(table, summary(table))).outcomes == ("1", "0")


def test_a_long_table_loses_its_total():
    table = shops(30_000)
    assert len(clean(pd.concat([table, summary(table).assign(region="North")])).y) == 30_000


def test_a_target_taken_as_written_keeps_every_row():
    assert len(clean(stacked(SHOPS, summary(SHOPS)), as_written="sales").y) == 41


def honest_tables(rng, n, p):
    """Data in which a row often equals a sum, mean or median by chance."""
    z, size = rng.normal(size=(n, p)), rng.normal(size=(n, 1))
    yield rng.integers(0, 4, (n, p))
    yield np.clip((z + size + 3).round(), 1, 5)
    yield rng.choice([50, 100, 150, 200, 300], (n, p))
    yield (np.exp(size + z / 50) * rng.uniform(1, 100, p)).round()
    yield (20 + z.cumsum(axis=0) / 20).round(1)
    yield abs(10 * z).cumsum(axis=0).round()
    yield np.repeat(abs(z).round(2), 3, axis=0)
    yield np.where(rng.random((n, p)) < 0.15, np.nan, (50 + 10 * z).round())
    yield (np.exp(3 + z) * (rng.random((n, p)) < 0.5)).round()


@pytest.mark.parametrize(("n", "p"), [(15, 3), (30, 12), (60, 2), (200, 5), (1000, 30)])
def test_data_are_never_taken_for_a_summary_or_a_code(n, p):
    for numbers in honest_tables(np.random.default_rng(n), n, p):
        design = clean(pd.DataFrame(numbers).add_prefix("x"), "x0")
        assert design.y.tolist() == [y for y in numbers[:, 0].tolist() if not np.isnan(y)]
        assert "Read as missing" not in str(design.cautions)


def test_remarks_and_repeated_headings_are_left_out():
    def row(*cells):
        return pd.DataFrame([dict(zip(SHOPS.columns, cells, strict=False))])

    questions, units = row("Where?", "How many?", "Ads", "Rent", "Sales"), row(None, None, "h", "€")
    table = stacked(questions, units, SHOPS[:20], row(*SHOPS.columns), SHOPS[20:])
    design = clean(table)
    assert_same(design, SHOPS)
    assert design.notes[0] == "Left out 3 rows of remarks or headings: rows 0, 1 and 22."


def test_descriptions_are_left_out_of_a_table_of_words():
    answers = np.random.default_rng(0).choice(["No", "Yes"], (30, 3))
    table = pd.DataFrame([["Why?", "When?", "Who?"], *answers], columns=["a", "b", "c"])
    assert clean(table, "c").y.tolist() == (answers[:, 2] == "Yes").tolist()


def test_every_row_is_accounted_for():
    table = stacked(SHOPS, summary(SHOPS, only=["staff", "ads"]).assign(sales=1))
    table.loc[[3, 5], "sales"], table.loc[8, "rent"] = np.nan, np.nan
    design = clean(table, drop_incomplete=True, sample_weight=np.arange(41))
    left_out = [int(n) for n in re.findall(r"Left out (\d+) row", " ".join(design.notes))]
    assert left_out == [1, 2, 1, 1]
    assert design.rows.tolist() == [i for i in range(40) if i not in (0, 3, 5, 8)]


def spoiled(column, code, rows=(3, 17)):
    table = SHOPS.astype({column: float})
    table.loc[list(rows), column] = code
    return table


@pytest.mark.parametrize("column", ["staff", "sales"])
@pytest.mark.parametrize("code", [-99, -999, -9999, -999.9, [-997, -999]])
def test_negative_nines_are_missing(column, code):
    design = clean(spoiled(column, code))
    assert_same(design, spoiled(column, np.nan))
    assert design.cautions[0].startswith("Read as missing: -9")


@pytest.mark.parametrize("code", [-200, -9, 999, 9999, 888, 32767, -999.25])
def test_another_far_out_value_is_asked_about(code):
    table = spoiled("staff", code)
    with pytest.raises(ValueError, match=rf"{code} in rows 3 and 17.*`missing`.*`as_written`"):
        clean(table)
    assert_same(clean(table, missing=code), spoiled("staff", np.nan))
    assert clean(table, as_written="staff").X[3, 4] == code


@pytest.mark.parametrize(
    "values", [[0, 1, 10, 100, 1000], [-1, 0, 1, 2, 3], [0, 0, 0, 0, 999], [0, 510, 620, 700, 805]]
)
def test_look_alikes_of_codes_are_data(values):
    assert clean(SHOPS.assign(staff=values * 8)).X[:, 4].tolist() == values * 8


@pytest.mark.parametrize("column", ["staff", "sales"])
def test_a_row_that_decides_the_answer_is_named_first(column):
    (caution,) = clean(spoiled(column, 4321, rows=[7])).cautions
    assert caution.startswith(f"Most of the variance of {column} comes from row 7 (4321,")


@pytest.mark.parametrize("copy", [lambda y: 1.2 * y, np.log, lambda y: y**-4.0])
def test_a_copy_of_the_target_is_named_first(copy):
    assert clean(SHOPS.assign(z=copy(SHOPS.sales))).cautions[0].startswith("sales can be read")
    assert clean(SHOPS).cautions == []


@pytest.mark.parametrize(
    ("name", "codes"), [("store_id", [101, 205, 320, 7]), ("индекс", [2134, 60601, 94107, 10013])]
)
def test_codes_used_as_amounts_are_named(name, codes):
    (caution,) = clean(SHOPS.assign(**{name: codes * 10})).cautions
    assert f"may be codes: {name}." in caution


def test_blanks_that_may_mean_as_above_are_asked_about():
    table = SHOPS.assign(region=SHOPS.region.mask(SHOPS.region.duplicated()))
    with pytest.raises(ValueError, match=r"'region' is blank in row 1 .*`as_written`"):
        clean(table)
    with pytest.raises(ValueError, match="'region' is blank in row 1 "):
        clean(table.iloc[:, ::-1])
    assert "region=(missing)" in clean(table, as_written="region").names


@pytest.mark.parametrize("only", [None, ["sales"], ["staff", "sales"]])
@pytest.mark.parametrize("statistic", ["mean", "median", "count"])
def test_a_row_that_looks_like_no_other_needs_few_digits(statistic, only):
    table = SHOPS.assign(staff=SHOPS.staff // 5, sales=SHOPS.sales // 50)
    assert_same(clean(stacked(table, summary(table, statistic, "Ø", only))), table)


def test_what_describe_gives_is_left_out_though_every_row_has_a_name():
    table = SHOPS.assign(region=[f"shop {i}" for i in range(40)])
    assert_same(clean(stacked(table, table.describe().reset_index(names="region"))), table)


def test_group_means_are_found_among_rows_with_gaps():
    table = SHOPS.copy()
    table.loc[[4, 14, 24], "rent"], table.loc[33, ["staff", "ads", "rent", "sales"]] = None, None
    table.loc[33, "staff"] = 9
    groups = [table[i : i + 10] for i in range(0, 40, 10)]
    means = with_subtotals(groups, statistic="mean", only=["sales"])
    assert_same(clean(stacked(*means)), table)


def test_group_means_that_alone_are_bare_need_few_digits():
    table = SHOPS.assign(sales=SHOPS.sales // 50)
    groups = [table[i : i + 10] for i in range(0, 40, 10)]
    assert_same(clean(stacked(*with_subtotals(groups, statistic="mean", only=["sales"]))), table)


def test_a_row_halfway_between_two_others_is_data():
    prices = np.random.default_rng(0).uniform(50, 300, 40).round(3)
    prices[:3] = 65.036, 235.436, 150.236
    table = pd.DataFrame({"sales": prices, "a": prices + 35, "b": 400 - prices, "c": prices - 40})
    assert len(clean(table).y) == 40


@pytest.mark.parametrize("only", [None, ["sales"]])
def test_a_total_that_no_longer_adds_up_is_asked_about(only):
    table = stacked(SHOPS, summary(SHOPS[:33], label="Итого", only=only))
    with pytest.raises(ValueError, match=r"Row 40 looks like a total .*`as_written`"):
        clean(table)
    assert len(clean(table, as_written="sales").y) == 41


def test_a_second_table_is_not_read_as_more_rows():
    heading = pd.DataFrame([["town", "area", "people", "births", "deaths"]], columns=SHOPS.columns)
    with pytest.raises(ValueError, match="Row 30 looks like the header of a second table"):
        clean(stacked(SHOPS[:30], heading, SHOPS[30:]))


@pytest.mark.parametrize("code", [-99, -999])
def test_negative_nines_are_missing_beside_numbers_of_any_size(code):
    table = spoiled("sales", np.nan).eval("sales = (sales - 200) * 1000")
    assert_same(clean(table.fillna(code)), table)


@pytest.mark.parametrize("code", [-9, -1, 9, 77, 88, 99])
def test_an_answer_off_the_scale_is_asked_about(code):
    with pytest.raises(ValueError, match=f"has {code} in rows 0 and 20"):
        clean(SHOPS.assign(staff=([code] + [1, 2, 3, 4, 5] * 4)[:20] * 2))


def test_one_absurd_number_is_asked_about():
    with pytest.raises(ValueError, match=r"9.96921e\+36 in row 7"):
        clean(spoiled("staff", 9.96921e36, rows=[7]))


@pytest.mark.parametrize("first", [0, 1])
def test_a_row_that_numbers_the_columns_is_asked_about(first):
    numbering = pd.DataFrame([["A", *range(first + 1, first + 5)]], columns=SHOPS.columns)
    with pytest.raises(ValueError, match="Row 0 seems only to number the columns"):
        clean(stacked(numbering, SHOPS))
    assert len(clean(stacked(numbering, SHOPS), as_written="sales").y) == 41


def test_answers_that_happen_to_run_1_2_3_are_data():
    answers = np.vstack([[1, 2, 3, 4], np.random.default_rng(0).integers(1, 6, (30, 4))])
    assert len(clean(pd.DataFrame(answers, columns=[*"abcd"]), "d").y) == 31


@pytest.mark.parametrize("mark", ['"', "〃"])
def test_a_ditto_mark_is_asked_about(mark):
    with pytest.raises(ValueError, match="'region' has a ditto mark in row 1"):
        clean(SHOPS.assign(region=SHOPS.region.mask(SHOPS.region.duplicated(), mark)))
