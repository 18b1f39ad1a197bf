"""The cell that shows a figure: whether it can run by itself, and when it is run again."""

import builtins
import symtable
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

Cleanups = dict[str, list[Callable[[], None]]]


def stands_alone(shell: Any) -> bool:
    """Whether the cell now running would work as the first: it defines every name that it uses."""
    running = shell and shell.displayhook.exec_result
    if not running:
        return False
    cell = symtable.symtable(shell.transform_cell(running.info.raw_cell), "cell", "exec")
    defined = {s.get_name() for s in cell.get_symbols() if s.is_assigned() or s.is_imported()}
    return set(_global_names(cell)) <= {*defined, *vars(builtins), "get_ipython"}


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _global_names(inner)


def on_rerun(shell: Any, shown: object, let_go: Callable[[], None]) -> None:
    """Call `let_go`, and forget `shown`, just before the cell now running is next run."""
    running = shell and shell.displayhook.exec_result
    if not running:  # shown from a callback, not by a cell
        return
    count = running.execution_count

    def clean_up() -> None:
        let_go()
        # IPython remembers each cell's value as Out[n] and _n, and each output for %notebook.
        for store, key in ((shell.user_ns["Out"], count), (shell.user_ns, f"_{count}")):
            if store.get(key) is shown:
                del store[key]
                shell.user_ns_hidden.pop(key, None)
        getattr(shell.history_manager, "outputs", {}).pop(count, None)

    _cleanups(shell)[_identity(running.info)].append(clean_up)


@cache
def _cleanups(shell: Any) -> Cleanups:
    waiting: Cleanups = defaultdict(list)

    def before_cell(info: Any) -> None:
        for clean_up in waiting.pop(_identity(info), []):
            clean_up()

    shell.events.register("pre_run_cell", before_cell)
    return waiting


def _identity(cell: Any) -> str:
    """JupyterLab names its cells. Elsewhere, the same source is taken to be the same cell."""
    return str(getattr(cell, "cell_id", None) or cell.raw_cell)
