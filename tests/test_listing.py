"""Every listing in the book runs when pasted, and does what the package does."""

import ast
import builtins
import inspect
import re
import symtable
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pytest

import lassoviz as lv
from lassoviz.publish.chapters import chapter_files, read_chapter

X, Y = lv.diabetes()
# What to pass a listed function, by the names of its parameters that have no default.
ARGUMENTS = {"X": X, "y": Y, "w": np.ones(10), "lam": 350.0, "pull": 500.0, "self": lv.blue_dots()}
CELLS = {
    f"{path.stem}: {cell.source.splitlines()[-1]}": cell.source
    for path in chapter_files()
    for cell in read_chapter(path).cells
    if cell.cell_type == "code" and "lv.source(" in cell.source
}


@pytest.fixture(params=CELLS)
def functions(request):
    """Those that a cell lists on its last line."""
    *setup, call = ast.parse(CELLS[request.param]).body
    namespace = {"lv": lv}
    exec(ast.unparse(ast.Module(setup, [])), namespace)
    return [eval(ast.unparse(argument), namespace) for argument in call.value.args]


def pasted(listing):
    namespace = {}
    exec(listing, namespace)
    return namespace


def outcome(function):
    parameters = inspect.signature(function).parameters.values()
    result = function(*(ARGUMENTS[p.name] for p in parameters if p.default is p.empty))
    return list(islice(result, 25)) if isinstance(result, Iterator) else result


def globals_used(table):
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from globals_used(child)


def test_the_book_has_listings():
    assert len(CELLS) >= 6


def test_a_pasted_listing_does_what_the_package_does(functions):
    listing = lv.source(*functions)
    namespace = pasted(listing)
    used = set(globals_used(symtable.symtable(listing, "listing", "exec")))
    assert used <= {*namespace, *vars(builtins)}
    for function in functions:
        np.testing.assert_equal(outcome(namespace[function.__name__]), outcome(function))


def test_a_listing_shows_no_guards(functions):
    assert not re.findall(r"\b_\w+|\bcheck\w+|\bisinstance\b|\braise\b", lv.source(*functions))


def test_a_listing_is_the_real_body_under_a_plain_heading():
    @staticmethod
    def halved(
        x: float,
        by: int = 2,
    ) -> float:
        # a comment
        half: float = x / by  # and another
        return half

    listing = lv.source(halved.__func__)
    body = "    # a comment\n    half = x / by  # and another\n    return half"
    assert repr(listing) == f"def halved(x, by=2):\n{body}"
    assert listing in listing._repr_markdown_()


def test_a_listing_imports_only_what_it_does_not_define():
    alone, both = (
        lv.source(lv.coordinate_descent),
        lv.source(lv.soft_threshold, lv.coordinate_descent),
    )
    assert "from lassoviz import soft_threshold" in alone
    assert "import soft_threshold" not in both
