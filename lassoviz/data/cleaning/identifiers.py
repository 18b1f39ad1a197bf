"""Recognize numbers that name things rather than measure them."""

import re

import numpy as np

from lassoviz.data.cleaning.cells import Sample
from lassoviz.data.numerals import is_number
from lassoviz.data.reading.table import is_unnamed
from lassoviz.maths.checks import Array

ID = re.compile(r"(.*[ _.-])?(?i:id)|.*[a-z]I[Dd]|(?i:index|id[ _].*)")
NUMBER = "(#|№|n[°º]|no|nr|num|number)"
ROW = "(obs|observation|row|line|record|case|serial)"
ROW_NUMBER = re.compile(rf"(?i)({NUMBER}|{ROW}|({ROW}|s[rl]?)[ _.]+{NUMBER}|idx|序号|编号|番号)\.?")
# These end the headings of measurements too, such as `atomic number`, so they prove less.
CODE_WORD = "(code|zip|zipcode|postcode|plz|cep|key|no|nr|number|nummer)"
CODE = re.compile(rf"((.*[ _.-])?(?i:{CODE_WORD})|.*[a-z](?=[A-Z])(?i:{CODE_WORD}))\.?")
SMALLEST_CODE = 1_000
SAMPLED_ROWS = 10_000


def labels_rows(values: Array, heading: str) -> bool:
    """Whether the heading says that a column numbers the rows, and its values agree."""
    is_id = is_unnamed(heading) or ID.fullmatch(heading)
    is_long_code = values[0] >= SMALLEST_CODE and CODE.fullmatch(heading)
    if not (is_id or is_long_code or ROW_NUMBER.fullmatch(heading)):
        return False
    values = np.sort(values[~np.isnan(values)])
    steps = np.diff(values)
    return is_whole(values) and bool(steps.all() and (is_id or np.sum(steps == 1) > len(steps) / 2))


def are_lettered_codes(sample: Sample, heading: str) -> bool:
    """Whether cells that are mostly numbers are codes, some with letters, as tickets are."""
    lettered = [c for c in sample if isinstance(c, str) and not is_number(c) and c[-1].isdigit()]
    if not lettered or not all(cell[0].isalpha() for cell in lettered):
        return False
    if ID.fullmatch(heading) or CODE.fullmatch(heading):
        return True
    digits = [str(cell).removesuffix(".0") for cell in sample.keys() - lettered]
    n_long = sum(text.isdecimal() and int(text) >= SMALLEST_CODE for text in digits)
    return len(lettered) > max(2, len(sample) / 20) and n_long > 0.9 * len(digits)


def may_be_codes(values: Array, heading: str) -> bool:
    """Whether whole numbers are headed like codes, or look like them: long, few and not round."""
    is_headed = bool(ID.fullmatch(heading) or CODE.fullmatch(heading))
    if not (is_headed or values[0] >= SMALLEST_CODE):
        return False
    values = values[~np.isnan(values)][:SAMPLED_ROWS]
    kinds = np.unique(values)
    if len(kinds) < 3 or not is_whole(kinds):
        return False
    are_long = kinds[0] >= SMALLEST_CODE and 10 * SMALLEST_CODE <= kinds[-1] < 100 * kinds[0]
    are_few = len(kinds) <= len(values) / 5
    return is_headed or bool(are_long and are_few and np.mean(kinds % 5 == 0) <= 0.5)


def is_whole(values: Array) -> bool:
    return np.array_equal(values, values.round())
