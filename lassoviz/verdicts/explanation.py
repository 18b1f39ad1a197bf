"""What `explain` returns."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from lassoviz.data.wording import counted, position_of
from lassoviz.maths.checks import Array, checked_lambda
from lassoviz.maths.conventions import to_convention
from lassoviz.maths.digits import brief
from lassoviz.verdicts import display
from lassoviz.verdicts.cautions import difference, model_cautions, scale_cautions
from lassoviz.verdicts.estimators import Estimator
from lassoviz.verdicts.fit import FOLDS, Fit
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.reasons import reason
from lassoviz.verdicts.recipe import recipe

RULES = {
    "1se": f"the largest within one standard error of the best in {FOLDS}-fold cross-validation",
    "best": f"the best in {FOLDS}-fold cross-validation",
}


@dataclass(frozen=True)
class Origin:
    """Where the table came from: its file, and the arguments that read that file again."""

    file: Path | None = None
    arguments: str | None = None


class Explanation:
    """Why the Lasso kept or dropped each feature. `table` has a row for each."""

    def __init__(
        self, judgement: Judgement, origin: Origin, rule: str = "", lasso: Estimator = None
    ) -> None:
        fit = judgement.fit
        self.judgement, self.origin, self.rule = judgement, origin, rule
        self.target, self.n_rows = fit.design.target, fit.n
        self.lam, self.alpha = judgement.lam, to_convention(judgement.lam, "sklearn", fit.n)
        self.table = table_of(judgement)
        self.kept = [fit.names[j] for j in judgement.kept]
        self.notes = [*fit.design.notes, *scale_cautions(judgement)]
        if lasso is not None:
            self.notes[:0] = model_cautions(judgement, lasso)
            offset = judgement.weights @ fit.units.offsets
            self.intercept = float(np.sum(lasso.intercept_) + offset)
        else:
            self.intercept = judgement.intercept
        self.is_of_model = lasso is not None or bool((fit.units.slopes != 1).any())
        self.code = "" if self.is_of_model else recipe(judgement, origin.arguments)

    @classmethod
    def of(cls, fit: Fit, lam: float | str, origin: Origin) -> "Explanation":
        """The exact Lasso at a number, or at the λ that a rule chooses."""
        if lam in ("1se", "best"):
            chosen = fit.cv.lam_1se if lam == "1se" else fit.cv.lam_best
            return cls(Judgement(fit, chosen), origin, str(lam))
        return cls(Judgement(fit, checked_number(lam)), origin)

    @property
    def X(self) -> Array:
        """The features as they were fitted, before any standardizing, in the order of `table`."""
        return self.judgement.fit.design.X

    @property
    def y(self) -> Array:
        return self.judgement.fit.design.y

    @property
    def title(self) -> str:
        features = counted(len(self.table), "feature")
        return f"The Lasso keeps {len(self.kept):,} of {features} to predict {self.target}"

    @property
    def setting(self) -> str:
        """The rows, the scaling and λ, in a sentence."""
        fit = self.judgement.fit
        columns = "standardized columns" if fit.standardize else "columns that are not standardized"
        columns = "the columns as your model saw them" if self.is_of_model else columns
        lam = f"λ = {brief(self.lam, 4)} (alpha = {brief(self.alpha, 4)})"
        chosen = f", {RULES[self.rule]}" if self.rule else ""
        return f"Fitted to {counted(self.n_rows, 'row')} and {columns}, at {lam}{chosen}."

    @property
    def summary(self) -> str:
        """The setting, and what the best λ would keep if the cautious one was chosen."""
        if self.rule != "1se":
            return self.setting
        fit = self.judgement.fit
        best = fit.fitted.path.at(fit.cv.lam_best) != 0
        change = difference(fit, self.judgement.is_kept, best)
        return f"{self.setting} The best, λ = {brief(fit.cv.lam_best, 4)}, {change}."

    def __getitem__(self, feature: object) -> display.Paragraph:
        """A paragraph on one feature, to paste to a colleague."""
        row = self.table.iloc[self.position(feature)]
        if row.weight:
            fate = f"kept {row.name}, with a weight of {brief(row.weight)} per unit,"
        else:
            fate = f"gave {row.name} a weight of exactly zero"
        return display.Paragraph(
            f"The Lasso {fate} in predicting {self.target}. {row.reason} {display.PULL} "
            f"{self.setting}{'' if row.weight else ' ' + display.CAVEAT}"
        )

    def position(self, feature: object) -> int:
        return position_of(feature, self.judgement.fit.names, "feature")

    def at(self, lam: float | str) -> "Explanation":
        """The verdicts at another λ: a number, "best" or "1se"."""
        return Explanation.of(self.judgement.fit, lam, self.origin)

    def without(self, *features: object) -> "Explanation":
        """The verdicts at the same λ, had these features not been there."""
        fit = self.judgement.fit.without([self.position(feature) for feature in features])
        return Explanation.of(fit, self.lam, replace(self.origin, arguments=None))

    def how_often_kept(self) -> "pd.Series[float]":
        """The share of bootstrap samples of the rows in which each feature is kept at this λ."""
        return pd.Series(self.judgement.fit.share_kept(self.lam), self.table.index, name="kept")

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write `table` for a spreadsheet."""
        self.save(path, display.as_csv(self))

    def save(self, path: str | os.PathLike[str], text: str) -> None:
        path = Path(path).expanduser()
        check_not_input(path, self.origin.file)
        path.write_text(text, encoding="utf-8", newline="")

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


def check_not_input(output: Path, file: Path | None) -> None:
    if file and file.exists() and output.exists() and output.samefile(file):
        raise ValueError(f"{str(output)!r} is the input file, which is never overwritten")


def checked_number(lam: float | str) -> float:
    try:
        number = float(lam)
    except (TypeError, ValueError):
        raise ValueError(f"`lam` must be a number, 'best' or '1se', not {lam!r}") from None
    return checked_lambda(number)


def table_of(judgement: Judgement) -> pd.DataFrame:
    fit, lam = judgement.fit, judgement.lam or np.nan
    changes = [[*fit.changes.get(j, [])[:2], np.nan, np.nan] for j in range(fit.p)]
    columns = {
        "weight": judgement.own_weights,
        "pull_alone": fit.alone / lam,
        "pull": judgement.pulls / lam,
        "enters_at": [lams[0] for lams in changes],
        "exits_at": [lams[1] for lams in changes],
        "verdict": judgement.verdicts,
        "close_call": judgement.close,
        "reason": [reason(judgement, j) for j in range(fit.p)],
    }
    return pd.DataFrame(columns, pd.Index(fit.names, name="feature"))
