"""The starters and model answers, taken from the notebooks themselves."""

import re

from tests.prose.reading import cells_of


def tagged(chapter, tag):
    return [cell.source for cell in cells_of(chapter) if tag in cell.metadata.get("tags", [])]


def answer_code(chapter, name):
    text = "\n".join(tagged(chapter, "answer"))
    (code,) = (c for c in re.findall(r"```python\n(.*?)```", text, re.S) if f"def {name}(" in c)
    return code


def model_answer(chapter, name, replace=None):
    """The function in the chapter's answer, with an (old, new) edit made to it if one is given."""
    code = answer_code(chapter, name)
    if replace:
        assert replace[0] in code, f"{replace[0]!r} is not in the answer:\n{code}"
        code = code.replace(*replace)
    namespace = {}
    exec(code, namespace)
    return namespace[name]
