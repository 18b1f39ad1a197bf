"""Names and units survive a pipeline's steps, whatever the rows come as."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import preprocessing as pre
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import lassoviz as lv
from tests.verdicts.clinic import TABLE, TARGETS

SCORE = TARGETS["squared"]
NUMBERS = TABLE[["age", "dose", "echo"]] + [0, 10, 12]


def explained(*steps, X=NUMBERS, y=SCORE, alpha=0.02):
    """The model and its explanation, which must give the model's own output."""
    model = make_pipeline(*steps, Lasso(alpha, max_iter=10**5)).fit(X, y)
    why = lv.explain(X, y, model=model, resample=False)
    assert why.X @ why.table.weight.to_numpy() + why.intercept == pytest.approx(model.predict(X))
    assert why.predict(X) == pytest.approx(model.predict(X))
    return model, why


def units(why):
    return [unit.removeprefix("unit of ") for unit in why.table.unit]


@pytest.mark.parametrize("output", ["default", "pandas"])
@pytest.mark.parametrize("drop", [None, "first", "if_binary"])
def test_a_weight_is_what_the_model_says_that_its_unit_is_worth(output, drop):
    numbers = make_pipeline(SimpleImputer(), pre.MinMaxScaler())
    columns = ColumnTransformer(
        [
            ("text", OneHotEncoder(drop=drop, sparse_output=False), ["site", "smoker"]),
            ("number", numbers, make_column_selector(dtype_include="number")),
        ],
        transformer_weights={"number": 3},
    ).set_output(transform=output)
    table = TABLE.assign(dose=TABLE.dose.mask(TABLE.index < 5))
    model, why = explained(columns, StandardScaler(), X=table)
    assert list(why.table.index) == list(model[:-1].get_feature_names_out())
    row, weight = table[9:10].assign(smoker="no"), why.table.weight

    def worth(**change):
        return (model.predict(row.assign(**change)) - model.predict(row)).item()

    assert worth(dose=row.dose + 1) == pytest.approx(weight["number__dose"])
    smoking = weight["text__smoker_yes"] - weight.get("text__smoker_no", 0)
    assert worth(smoker="yes") == pytest.approx(smoking)
    assert why.table.unit["text__site_west"] == "site being west"
    assert why.table.unit["number__dose"] == "unit of dose"
    assert list(why.variables.index) == list(table)
    assert "site being west rather than east" in why["site"]
    assert len(why.without("site").table) == len(why.table) - why.variables.features["site"]


class Halved(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.asarray(X)[:, [2, 0]] / 2


def with_ratio(table):
    return table.assign(ratio=table.dose / table.age, age=np.sqrt(table.age))


@pytest.mark.parametrize(
    ("steps", "names", "expected"),
    [
        (
            [FunctionTransformer(np.log), StandardScaler()],
            ["age", "dose", "echo"],
            ["log(age)", "log(dose)", "log(echo)"],
        ),
        (
            [StandardScaler(), FunctionTransformer(np.tanh)],
            ["age", "dose", "echo"],
            ["tanh(scaled age)", "tanh(scaled dose)", "tanh(scaled echo)"],
        ),
        (
            [StandardScaler(), FunctionTransformer(lambda X: X[:, ::-1])],
            ["echo", "dose", "age"],
            ["echo", "dose", "age"],
        ),
        ([Halved()], ["echo", "age"], ["echo", "age"]),
        (
            [FunctionTransformer(with_ratio), StandardScaler()],
            ["age", "dose", "echo", "ratio"],
            ["with_ratio(age)", "dose", "echo", "ratio"],
        ),
        (
            [
                make_column_transformer(
                    (
                        make_pipeline(SimpleImputer(), FunctionTransformer(np.log1p)),
                        ["echo", "age"],
                    ),
                    remainder=StandardScaler(),
                )
            ],
            ["pipeline__echo", "pipeline__age", "remainder__dose"],
            ["log1p(echo)", "log1p(age)", "dose"],
        ),
        (
            [
                ColumnTransformer([("a", "passthrough", slice(1, 3))]),
                StandardScaler(),
                pre.PolynomialFeatures(interaction_only=True, include_bias=False),
            ],
            ["a__dose", "a__echo", "a__dose a__echo"],
            ["dose", "echo", "(scaled dose) × (scaled echo)"],
        ),
        (
            [make_union(PCA(1), SelectKBest(f_regression, k=1)), pre.RobustScaler()],
            ["pca__pca0", "selectkbest__dose"],
            ["pca0", "dose"],
        ),
        (
            [pre.PowerTransformer(), FunctionTransformer(lambda X: X[:, :1] + X[:, 1:])],
            ["functiontransformer0", "functiontransformer1"],
            ["functiontransformer0", "functiontransformer1"],
        ),
    ],
)
def test_names_and_units(steps, names, expected):
    _, why = explained(*steps)
    assert list(why.table.index) == names
    assert units(why) == expected
    for j, unit in enumerate(expected):
        if unit in NUMBERS:
            assert why.X[:, j] == pytest.approx(NUMBERS[unit].values)
        if unit.startswith("log("):
            assert why.X[:, j] == pytest.approx(np.log(NUMBERS[unit[4:-1]].values))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_any_shuffle_of_columns_is_traced_though_they_are_rare(form):
    rng = np.random.default_rng(0)
    X, order = np.zeros((len(SCORE), 37)), rng.permutation(37)
    X[rng.integers(len(SCORE), size=(2, 37)), np.arange(37)] = rng.uniform(1, 9, (2, 37))
    _, why = explained(FunctionTransformer(lambda X: 3 * X[:, order]), X=form(X))
    assert list(why.table.index) == [f"x{j}" for j in order]
    assert pytest.approx(X[:, order]) == why.X


def test_levels_are_described_by_the_users_own_values():
    table = TABLE.assign(age=TABLE.age.round(), smoker=TABLE.smoker.mask(TABLE.index < 3))
    filled = make_pipeline(
        SimpleImputer(strategy="constant", fill_value="no"), pre.OrdinalEncoder()
    )
    columns = make_column_transformer(
        (pre.Binarizer(threshold=50), ["age"]),
        (filled, ["smoker"]),
        (OneHotEncoder(max_categories=2), ["site"]),
    )
    _, why = explained(columns, StandardScaler(), X=table)
    assert units(why) == [
        f"age being 51 to {table.age.max():g}",
        "smoker being yes",
        "site being east",
        "site being north or west",
    ]
    assert "yes rather than no or missing" in why["smoker"]
    with pytest.raises(ValueError, match="a column that the pipeline drops"):
        why["dose"]


def test_a_columns_part_in_a_product_is_not_denied():
    y = NUMBERS.dose * NUMBERS.age
    _, why = explained(pre.PolynomialFeatures(interaction_only=True), X=NUMBERS, y=y, alpha=9)
    assert "age dose" in why.kept
    assert "not made from any one column (age dose" in why["age"]


def test_new_rows_may_come_in_any_form():
    columns = make_column_transformer((OneHotEncoder(), ["site"]), (StandardScaler(), ["dose"]))
    model, why = explained(columns, X=TABLE)
    first = model.predict(TABLE[:1])
    only_used = {"dose": TABLE.dose[0], "site": TABLE.site[0]}
    for row in TABLE.iloc[0], TABLE.iloc[:1, ::-1], only_used, [only_used], TABLE.iloc[0].tolist():
        assert why.predict(row) == pytest.approx(first)
    with pytest.raises(ValueError, match="fitted on 'site', which the new table lacks"):
        why.predict({"dose": 1})


def test_no_reason_is_invented_for_a_target_encoder():
    columns = make_column_transformer((pre.TargetEncoder(), ["site"]), ("passthrough", [1, 3]))
    _, why = explained(columns, X=TABLE, alpha=0.2)
    assert list(why.table.verdict) == ["kept", "kept", "unknown"]
    assert all("cross-fits" in text for text in [*why.table.reason, why["noise"], repr(why)])
    assert why.table.pull.isna().all()
    assert why.held_out == {}


WORDS = np.random.default_rng(0).choice(["good", "bad", "film", "plot", "long"], (len(SCORE), 4))
REVIEWS = pd.Series([" ".join(row) for row in WORDS], name="review")
STARS = (SCORE / 9 + (WORDS == "good").sum(axis=1) - (WORDS == "bad").sum(axis=1)).rename("stars")


@pytest.mark.parametrize("texts", [REVIEWS, REVIEWS.tolist(), REVIEWS.to_numpy(str)])
def test_text(texts):
    model, why = explained(TfidfVectorizer(), X=texts, y=STARS)
    assert {"good", "bad"} <= set(why.kept)
    assert why.table.unit["good"] == "unit of the tf-idf of 'good'"
    assert list(why.variables.index) == [getattr(texts, "name", "text")]
    assert why.predict("good plot") == pytest.approx(model.predict(["good plot"]))
    table = pd.concat([REVIEWS, STARS], axis=1)
    assert lv.explain(table, "stars", model=model, resample=False).kept == why.kept


def test_text_beside_numbers():
    columns = make_column_transformer((CountVectorizer(), "review"), remainder="passthrough")
    table = NUMBERS.assign(review=REVIEWS)
    _, why = explained(columns, StandardScaler(with_mean=False), X=table, y=STARS)
    assert why.table.unit["countvectorizer__good"] == "unit of the count of 'good'"
    assert why.table.weight["countvectorizer__good"] == pytest.approx(1, abs=0.1)
    assert why.variables.features.to_dict() == {"age": 1, "dose": 1, "echo": 1, "review": 5}


def test_only_what_reaches_the_lasso_must_be_within_the_limits():
    wide = sparse.random(len(SCORE), 30_000, density=0.001, format="coo", random_state=0)
    _, why = explained(SelectKBest(lambda X, y: abs(y @ X), k=9), X=wide)
    assert why.X.shape == (len(SCORE), 9)
    model = make_pipeline(HashingVectorizer(n_features=30_000), Lasso()).fit(REVIEWS, STARS)
    with pytest.raises(ValueError, match=r"reaches the Lasso has 30,000 columns.*max_features"):
        lv.explain(REVIEWS, STARS, model=model)
