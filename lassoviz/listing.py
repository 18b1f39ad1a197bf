"""Show the package's own code in a notebook, so that no chapter holds a second copy."""

import ast
import dis
import inspect
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Any

import lassoviz

Namespace = dict[str, Any]


class Listing(str):
    """Code, which a notebook highlights and a terminal prints as it is."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(*functions: Callable[..., object]) -> Listing:
    """The source of each function, under the imports and constants that make it run when pasted.

    Decorators and type hints are left out. The rest is the function's own text.
    """
    bare = [inspect.unwrap(function) for function in functions]
    definitions = [_plain(function) for function in bare]
    listed = {function.__name__ for function in bare if function.__name__ == function.__qualname__}
    needed = {
        name: function.__globals__
        for function, definition in zip(bare, definitions, strict=True)
        for name in _global_names(compile(definition, "<listing>", "exec"))
        if name in function.__globals__ and name not in listed
    }
    return Listing("\n\n\n".join(filter(None, [_heading(needed), *definitions])))


def _plain(function: Callable[..., object]) -> str:
    code = textwrap.dedent(inspect.getsource(function)).rstrip()
    definition = ast.parse(code).body[0]
    if not isinstance(definition, ast.FunctionDef) or definition.lineno == definition.end_lineno:
        return code
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    lines, first = code.splitlines(), definition.body[0].lineno - 1
    for node in ast.walk(definition):
        if isinstance(node, ast.AnnAssign) and node.value:
            hint = f": {ast.get_source_segment(code, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(hint, "", 1)
    while lines[first - 1].lstrip().startswith(("#", "@")):  # these open the body too
        first -= 1
    return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *lines[first:]])


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)


def _heading(needed: dict[str, Namespace]) -> str:
    """Lines that give each name the value that it has in its namespace."""
    modules, constants, names_from = [], [], defaultdict(list)
    for name in sorted(needed):
        value = needed[name][name]
        if isinstance(value, ModuleType):
            alias = "" if name == value.__name__ else f" as {name}"
            modules.append(f"import {value.__name__}{alias}")
        elif isinstance(value, int | float | str):
            constants.append(f"{name} = {value!r}")
        else:
            names_from[_home_of(name, needed[name])].append(name)
    imports = [f"from {home} import {', '.join(names_from[home])}" for home in sorted(names_from)]
    return "\n\n".join("\n".join(lines) for lines in (modules, imports, constants) if lines)


def _home_of(name: str, namespace: Namespace) -> str:
    """Where to import a name from: the package itself, or else the module that defines it."""
    for module in (lassoviz, inspect.getmodule(namespace[name])):
        if module and getattr(module, name, None) is namespace[name]:
            return module.__name__
    return str(namespace["__name__"])
