"""Fits that were made elsewhere, each turned into an objective and a solution."""

from lassoviz.verdicts.adapters.estimators import from_estimator
from lassoviz.verdicts.adapters.interface import Adapted, Given


def adapt(given: Given) -> Adapted:
    """The user's own fit, as it is."""
    if given.model is None:
        raise ValueError("`coefficients` cannot be explained; pass the fitted `model`")
    return from_estimator(given)
