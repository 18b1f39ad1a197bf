"""Folds, and the choice of λ by cross-validation."""
