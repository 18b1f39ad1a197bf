"""What the site's own Python does: draw the page's figures, and run the reader's code.

It runs in Pyodide, where there is numpy and no other library.
"""

import ast
import base64
import io
import json
import linecache
import math
import pickle
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from lassoviz.figure import Figure
from lassoviz.live import frames
from lassoviz.live.serving import FrameServer, Message
from lassoviz.scenes.controls import Slider, State

CODE = "<your code>"
MOST_PRINTED = 10_000  # characters
NUMPY_ONLY = "The Python in this page has numpy alone. Try this one in the notebook: lassoviz lab."
LAST_BITS = 1e-11  # as a share of a number

servers: dict[str, FrameServer] = {}


class RebuiltFigure(FrameServer):
    """The page's numbers come from the Python that built it, whose last bits differ from ours.

    Its "threshold" must be our threshold, or the weight there would be 10⁻¹⁴ and not zero.
    """

    def frame(self, state: State) -> Message:
        state = self.stage.state(state)
        for name, control in self.stage.controls.items():
            if isinstance(control, Slider):
                ours = [*self.stage.landmarks(control, state).values(), *control.stops]
                same = (at for at in ours if math.isclose(at, state[name], rel_tol=LAST_BITS))
                state[name] = next(same, state[name])
        return super().frame(state)


def answer(text: str) -> str:
    """The reply to one message. A figure's first request says how to make it."""
    message = json.loads(text)
    key, reply = message["figure"], {}
    if "pickled" in message:
        servers[key] = RebuiltFigure(pickle.loads(base64.b64decode(message["pickled"]))[0])
    if "code" in message:
        reply = _run(key, message["code"])
    if "request" in message:
        reply = servers[key].answer(message["request"])
    return json.dumps(reply)


class Printed(io.StringIO):
    """Keeps only the start of what is printed, since a loop may never end."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def _run(key: str, code: str) -> Message:
    """Run `code` as a notebook would run a cell. If it ends on a figure, serve that."""
    printed, reply = Printed(), {}
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            reply = _shown(key, _last_value(code))
        except ModuleNotFoundError as error:
            print(f"{error}. {NUMPY_ONLY}")
        except BaseException as error:  # exit() too
            print(_readers_traceback(error))
    return reply | {"printed": printed.getvalue()}


def _shown(key: str, value: object) -> Message:
    if isinstance(value, Figure):
        servers[key] = server = FrameServer(value._stage)
        return {"description": frames.description(server.stage), "first": server.only(value.state)}
    if value is not None:
        print(repr(value))
    return {}


def _last_value(code: str) -> Any:
    linecache.cache[CODE] = len(code), None, code.splitlines(keepends=True), CODE
    body = ast.parse(code, CODE).body
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    names = {"__name__": "__main__"}
    exec(compile(ast.Module(body[:-1] if last else body, []), CODE, "exec"), names)
    return eval(compile(ast.Expression(last), CODE, "eval"), names) if last else None


def _readers_traceback(error: BaseException) -> str:
    """The error, with the lines of the reader's code that led to it and none of ours."""
    theirs = [line for line in traceback.extract_tb(error.__traceback__) if line.filename == CODE]
    return "".join([*traceback.format_list(theirs), *traceback.format_exception_only(error)])
