"""The words that depend on the kind of target. A further loss needs one more class here."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from importlib import metadata

import numpy as np

from lassoviz.data.design import Design
from lassoviz.data.wording import counted
from lassoviz.maths.checks import Array
from lassoviz.maths.deviances import Loss
from lassoviz.maths.digits import brief
from lassoviz.verdicts.phrases import factor, percent, ratio

MOST_SKEW = 1.5  # an exponential distribution has 2
TAIL = 0.05
FEWEST_EVENTS = 20  # of the rarer outcome, for an answer that one row is unlikely to overturn


class TargetWords(ABC):
    """What to call the target, a weight's effect on it, and a score."""

    error: str  # what the fit makes small
    guess: str  # what the model does with no features
    refit: str  # the fit that has no penalty
    needs_standardizing: bool  # whether scikit-learn's solver stalls on raw scales
    deviance_code: str  # each row's deviance and prediction, in terms of y and eta
    prediction_code: str

    def __init__(self, design: Design) -> None:
        self.design, self.name = design, design.target

    @property
    def subject(self) -> str:
        """What is predicted."""
        return self.name

    @abstractmethod
    def effect(self, weight: float) -> str:
        """What a rise of one in a feature with this weight does, starting with a verb."""

    @abstractmethod
    def performance(self, scores: Mapping[str, float]) -> str:
        """Held-out scores as a clause."""

    @abstractmethod
    def is_nearly_perfect(self, scores: Mapping[str, float]) -> bool:
        """Whether the scores are too good to take on trust."""

    @abstractmethod
    def estimator(self, lam: float, l1_ratio: float) -> tuple[str, list[str]]:
        """The scikit-learn class that minimizes this objective, and its arguments."""

    def readings(self, weights: Array) -> dict[str, Array]:
        """Other ways to read the weights, as columns of the table."""
        return {}

    def cautions(self) -> Iterator[str]:
        yield from ()


class Amount(TargetWords):
    """A number, under the squared loss."""

    error, guess, refit = "squared error", "predicting the mean", "least squares"
    needs_standardizing = False
    deviance_code, prediction_code = "(y - eta) ** 2", "eta"

    def effect(self, weight: float) -> str:
        way = "raises" if weight > 0 else "lowers"
        return f"{way} the predicted {self.name} by {brief(abs(weight))}"

    def performance(self, scores: Mapping[str, float]) -> str:
        r2, rmse = scores["r2"], brief(scores["rmse"])
        if r2 < 0.005:
            return f"it explains none of the variance (R² = {r2:.2f}, RMSE = {rmse})"
        share = percent(r2)
        return f"it explains {share} of the variance (R²), and is typically off by {rmse} (RMSE)"

    def is_nearly_perfect(self, scores: Mapping[str, float]) -> bool:
        return scores["r2"] > 0.999

    def estimator(self, lam: float, l1_ratio: float) -> tuple[str, list[str]]:
        if not lam:
            return "LinearRegression", []
        alpha = f"alpha={lam / (2 * len(self.design.y)):.10g}"
        if l1_ratio == 1:
            return "Lasso", [alpha, *EXACTLY]
        return "ElasticNet", [alpha, f"l1_ratio={l1_ratio:.10g}", *EXACTLY]

    def cautions(self) -> Iterator[str]:
        y = self.design.y
        z, count = (y - y.mean()) / (y.std() or 1.0), round(TAIL * len(y))
        skew = float(z @ z**2) / len(y)
        if count < 2 or abs(skew) < MOST_SKEW:
            return
        tail = np.partition(math.copysign(1, skew) * z, -count)[-count:]
        caution = (
            f"{self.name} is skewed: the {TAIL:.0%} of rows where it is "
            f"{'highest' if skew > 0 else 'lowest'} hold {tail @ tail / len(y):.0%} of its "
            "variance, so they have much of the say in what is kept."
        )
        yield f"{caution} Try its logarithm too." if skew > 0 and y.min() > 0 else caution


class YesOrNo(TargetWords):
    """One of two outcomes, under the logistic loss."""

    error, refit = "deviance", "logistic regression"
    guess = "giving every row the same chance"
    needs_standardizing = True
    deviance_code, prediction_code = "2 * (np.logaddexp(0, eta) - y * eta)", "special.expit(eta)"

    def __init__(self, design: Design) -> None:
        super().__init__(design)
        outcomes = design.outcomes
        self.yes, self.no = (outcomes.yes, outcomes.no) if outcomes else ("1", "0")

    @property
    def subject(self) -> str:
        return f"whether {self.name} is {self.yes}"

    def effect(self, weight: float) -> str:
        odds = f"the predicted odds that {self.name} is {self.yes}"
        if abs(weight) < math.log(2):
            way = "raises" if weight > 0 else "lowers"
            return f"{way} {odds} by {brief(100 * abs(math.expm1(weight)), 2)}%"
        size = factor(float(odds_ratios(np.array(abs(weight)))))
        return f"{'multiplies' if weight > 0 else 'divides'} {odds} by {size}"

    def performance(self, scores: Mapping[str, float]) -> str:
        share = float(np.average(self.design.y, weights=self.design.sample_weight))
        habit = "always" if share > 0.5 else "never"
        return (
            f"its AUC is {ratio(scores['auc'])}, where guessing gets 0.5, and it is right "
            f"{percent(scores['accuracy'])} of the time, against {percent(max(share, 1 - share))} "
            f"for {habit} answering {self.yes}"
        )

    def is_nearly_perfect(self, scores: Mapping[str, float]) -> bool:
        return scores["auc"] > 0.9995

    def estimator(self, lam: float, l1_ratio: float) -> tuple[str, list[str]]:
        if not lam:
            return "LogisticRegression", ['C=float("inf")', *EXACTLY]
        settings = [f"C={2 / lam:.10g}", f"l1_ratio={l1_ratio:.10g}", 'solver="saga"', *EXACTLY]
        if needs_penalty_named():
            settings.append('penalty="elasticnet"')
        return "LogisticRegression", settings

    def readings(self, weights: Array) -> dict[str, Array]:
        return {"odds_ratio": odds_ratios(weights)}

    def cautions(self) -> Iterator[str]:
        n_yes, n = int(self.design.y.sum()), len(self.design.y)
        count, rare = min((n_yes, self.yes), (n - n_yes, self.no))
        if count < FEWEST_EVENTS:
            yield (
                f"{self.name} is {rare} in only {counted(count, 'row')} of {n:,}, "
                "so the whole answer rests on those few."
            )


EXACTLY = ["tol=1e-10", "max_iter=1_000_000"]
KINDS: dict[str, type[TargetWords]] = {"squared": Amount, "logistic": YesOrNo}


def words_for(loss: Loss, design: Design) -> TargetWords:
    return KINDS[loss.name](design)


def odds_ratios(weights: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.exp(weights)


def needs_penalty_named() -> bool:
    """Before 1.8, scikit-learn ignores l1_ratio without `penalty`, which it then deprecates."""
    try:
        major, minor, *_ = metadata.version("scikit-learn").split(".")
    except metadata.PackageNotFoundError:
        return False
    return (int(major), int(minor)) < (1, 8)
