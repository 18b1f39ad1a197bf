"""Cells as X and y: which rows and columns are data, and what each cell means."""
