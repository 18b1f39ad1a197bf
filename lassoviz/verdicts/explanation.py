"""What `explain` returns."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lassoviz.maths.checks import Array
from lassoviz.maths.conventions import to_convention
from lassoviz.maths.digits import brief
from lassoviz.maths.resampling import RESAMPLES
from lassoviz.verdicts import overview
from lassoviz.verdicts.cautions import cautions
from lassoviz.verdicts.choosing import checked_choice
from lassoviz.verdicts.formats.files import as_csv, checked_output
from lassoviz.verdicts.formats.html import Paragraph, as_html
from lassoviz.verdicts.formats.outline import (
    MOST_ROWS,
    Outline,
    features_listing,
    variables_listing,
)
from lassoviz.verdicts.formats.text import as_text
from lassoviz.verdicts.frames import features_frame, variables_frame
from lassoviz.verdicts.judgement import Judgement
from lassoviz.verdicts.paragraphs import paragraph
from lassoviz.verdicts.performance import held_out, performance
from lassoviz.verdicts.recipe import Recipe, recipe
from lassoviz.verdicts.variables import named


@dataclass(frozen=True)
class Origin:
    """Where the table came from: its file, and the arguments that read that file again."""

    file: Path | None = None
    arguments: str | None = None


class Explanation:
    """Why the Lasso kept or dropped each feature. `table` has a row for each.

    `model_cautions` are about a solution that was found elsewhere; None for the Lasso's own.
    """

    def __init__(
        self,
        judgement: Judgement,
        origin: Origin,
        resample: bool | None = None,
        model_cautions: Sequence[str] | None = None,
    ) -> None:
        self.judgement, self.origin, self.model_cautions = judgement, origin, model_cautions
        self.fitting = fitting = judgement.fitting
        self.target, self.n_rows = fitting.design.target, judgement.problem.n
        self.loss = fitting.objective.loss.name
        self.lam, self.alpha = judgement.lam, to_convention(judgement.lam, "sklearn", self.n_rows)
        self.intercept = judgement.own_intercept
        self.kept = [fitting.names[j] for j in judgement.kept]
        self.resample = resample
        is_wanted = judgement.is_worth_resampling if resample is None else resample
        self.is_resampled = is_wanted and not fitting.terms.unexplained

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each feature."""
        return features_frame(self.judgement, self.is_resampled)

    @cached_property
    def variables(self) -> pd.DataFrame:
        """A row for each of the user's own columns, however many features it became."""
        return variables_frame(self.judgement, self.is_resampled)

    @cached_property
    def held_out(self) -> dict[str, float]:
        """How well this λ predicts rows that it was not fitted to."""
        return held_out(self.judgement)

    @cached_property
    def cautions(self) -> list[str]:
        """What the answer rests on."""
        return [*(self.model_cautions or []), *cautions(self.judgement)]

    @property
    def notes(self) -> list[str]:
        """The cautions, and then each decision made in reading the table."""
        return [*self.cautions, *self.fitting.design.notes]

    @cached_property
    def X(self) -> Array:
        """The features in their own units, in the order of `table`."""
        return self.fitting.own_columns(slice(None))

    @property
    def y(self) -> Array:
        return self.fitting.design.y

    @property
    def sample_weight(self) -> Array | None:
        """Each row's weight, scaled to a mean of 1."""
        return self.fitting.objective.sample_weight

    @property
    def title(self) -> str:
        return overview.title(self.judgement)

    @cached_property
    def recipe(self) -> Recipe | None:
        if self.model_cautions is not None or not self.fitting.terms.units.are_unchanged:
            return None
        return recipe(self.judgement, self.origin.arguments)

    @property
    def code(self) -> str:
        """Lines that reproduce the fit with another library; none for a model of the user's."""
        return self.recipe.code if self.recipe else ""

    def __getitem__(self, name: object) -> Paragraph:
        """A paragraph on one feature or variable, to paste to a colleague."""
        variable = named(self.fitting.design, name)
        return Paragraph(paragraph(self.judgement, variable, self.is_resampled, self.cautions))

    def predict(self, rows: Any) -> Array:
        """The prediction for raw rows: a number, or the chance of the value that counts as yes."""
        encoding, terms = self.fitting.design.encoding, self.fitting.terms
        assert encoding is not None
        linear = self.judgement.solution.linear(encoding.apply(rows))
        predictions = np.asarray(self.fitting.objective.loss.mean(linear))
        return terms.to_target(predictions) if terms.to_target else predictions

    def at(self, lam: float | str) -> "Explanation":
        """The verdicts at another λ: a number, "best" or "1se"."""
        judgement = Judgement.at(self.fitting, checked_choice(lam))
        return Explanation(judgement, self.origin, self.resample)

    def without(self, *names: object) -> "Explanation":
        """The verdicts at the same λ, had these features or variables not been there."""
        removed = [j for name in names for j in named(self.fitting.design, name).features]
        origin = replace(self.origin, arguments=None)
        return Explanation(self.judgement.without(removed), origin, self.resample)

    def how_often_kept(self) -> "pd.Series[float]":
        """The share of bootstrap samples of the rows in which each feature is kept at this λ."""
        shares = self.judgement.kept_in_resamples.mean(axis=0)
        return pd.Series(shares, pd.Index(self.fitting.names, name="feature"), name="kept")

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write `table` for a spreadsheet."""
        output = checked_output(path, "CSV", self.origin.file)
        output.write_text(as_csv(self.table), encoding="utf-8", newline="")

    def outline(self, most: int | None = MOST_ROWS, by_variable: bool = False) -> Outline:
        """What is shown, with up to `most` rows: of features, or else of variables."""
        judgement = self.judgement
        if by_variable:
            listing = variables_listing(judgement, self.variables, most)
        else:
            listing = features_listing(judgement, self.table, most)
        key = [f"The intercept is {brief(self.intercept, 4)}."]
        if "refit" in listing.headings:
            key.append('"Refit" is the weight with the same features and no penalty.')
        if self.is_resampled:
            key.append(f'"Kept in" is the share of {RESAMPLES} resamples of the rows that keep it.')
        if not self.fitting.terms.unexplained:
            key.append(overview.pull_rule(judgement))
        return Outline(
            title=self.title,
            performance=performance(judgement, self.held_out),
            cautions=self.cautions,
            setting=f"{overview.setting(judgement)} {overview.alternative(judgement)}".strip(),
            notes=self.fitting.design.notes,
            listing=listing,
            key=" ".join([*key, overview.CAVEAT]),
            recipe=self.recipe,
        )

    def __repr__(self) -> str:
        return as_text(self.outline())

    def _repr_html_(self) -> str:
        return as_html(self.outline())
