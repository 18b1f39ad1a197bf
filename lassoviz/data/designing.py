"""Turn a user's table into X and y, with a note of every decision on the way."""

import numpy as np

from lassoviz.data.cleaning import rows
from lassoviz.data.cleaning.cautions import cautions_of
from lassoviz.data.cleaning.columns import TableColumns
from lassoviz.data.cleaning.features import features_of, leave_out_numbers_that_are_no_features
from lassoviz.data.cleaning.missing_codes import read_missing_codes
from lassoviz.data.cleaning.side_columns import codes_of, dates_of, weights_of
from lassoviz.data.cleaning.target import check_enough_rows, rows_without_target, target_of
from lassoviz.data.design import Design
from lassoviz.data.options import Names, Options
from lassoviz.data.sources import Data, Target, table_with_target


def design_of(
    data: Data,
    target: Target,
    features: Names | None,
    options: Options,
    *,
    positive: object = None,
    numeric_target: bool = False,
    sample_weight: Target | None = None,
    groups: Target | None = None,
    fold_labels: Target | None = None,
) -> Design:
    """Read and clean a table. Columns named in `features` are used whatever they look like.

    A target with two values becomes 1 for `positive` and 0 for the other, unless they are numbers
    and `numeric_target` is set. Each of the last three is a column's name or a value for each row.
    """
    aside = [str(given) for given in (sample_weight, groups, fold_labels) if np.isscalar(given)]
    columns = TableColumns(*table_with_target(data, target, options), features, aside, options)
    codes_read = settle_rows(columns, sample_weight)
    y, outcomes = target_of(columns, positive, numeric_target)
    X, names, encoding = features_of(columns)
    dates, dated_by = dates_of(columns)
    return Design(
        X,
        y,
        names,
        columns.names[columns.target],
        columns.notes,
        cautions=[*cautions_of(columns, X, y, names), *codes_read],
        outcomes=outcomes,
        encoding=encoding,
        sample_weight=None if sample_weight is None else weights_of(columns, sample_weight),
        groups=None if groups is None else codes_of(columns, groups, "groups"),
        fold_labels=None if fold_labels is None else codes_of(columns, fold_labels, "folds"),
        dates=dates,
        dated_by=dated_by,
        rows=columns.rows,
        row_labels=columns.row_labels,
    )


def settle_rows(columns: TableColumns, sample_weight: Target | None) -> list[str]:
    """Leave out each row that cannot be used. Returns a caution if codes were read as missing."""
    no_target = f"with no {columns.names[columns.target]}"
    check_enough_rows(columns)
    rows.leave_out_remarks_and_summaries(columns)
    columns.leave_out(rows_without_target(columns), no_target)
    check_enough_rows(columns)
    columns.check_strays()
    rows.check_blanks_under_labels(columns)
    rows.check_ditto_marks(columns)
    leave_out_numbers_that_are_no_features(columns)
    if cautions := read_missing_codes(columns):
        columns.leave_out(rows_without_target(columns), no_target)
    if sample_weight is not None:
        columns.leave_out(weights_of(columns, sample_weight) == 0, "of weight 0")
    if columns.options.drop_incomplete:
        used = [k for k, j in enumerate(columns.numeric) if j not in columns.left_out]
        columns.leave_out(np.isnan(columns.numbers)[:, used].sum(axis=1) > 0, "missing a number")
    check_enough_rows(columns)
    return cautions
