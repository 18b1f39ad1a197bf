"""A figure's λ as another program would take it, with the settings that make that true."""

from typing import NamedTuple

from lassoviz.maths.conventions import to_convention
from lassoviz.scenes.style import number


class Program(NamedTuple):
    penalty: str
    no_scaling: str | None  # the setting that stops it rescaling the columns, if it would
    no_intercept: str


PROGRAMS = {
    "sklearn": Program("scikit-learn's α", None, "fit_intercept=False"),
    "glmnet": Program("glmnet's lambda", "standardize = FALSE", "intercept = FALSE"),
    "lars": Program("lars' lambda", "normalize = FALSE", "intercept = FALSE"),
}


def their_lambda(lam: float, name: str, n_rows: int, intercept: bool, standardized: bool) -> str:
    """A sentence for the caption."""
    program = PROGRAMS[name]
    needs = ["standardized columns"] if standardized else []
    if program.no_scaling:
        needs.append(program.no_scaling)
    if not intercept:
        needs.append(program.no_intercept)
    proviso = f", with {' and '.join(needs)}" if needs else ""
    theirs = number(to_convention(lam, name, n_rows), 4)
    return f"For the Lasso, this λ is {program.penalty} = {theirs}{proviso}."
