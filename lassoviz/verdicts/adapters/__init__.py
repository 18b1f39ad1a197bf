"""Fits that were made elsewhere, each turned into an objective and a solution."""

from lassoviz.verdicts.adapters.coefficients import from_coefficients
from lassoviz.verdicts.adapters.estimators import from_estimator
from lassoviz.verdicts.adapters.interface import Adapted, Given


def adapt(given: Given) -> Adapted:
    """The user's own fit, as it is."""
    return from_coefficients(given) if given.model is None else from_estimator(given)
