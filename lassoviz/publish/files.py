"""A figure as the contents of a file, of the kind that its name's ending asks for."""

from pathlib import Path

from lassoviz.publish import images, standalone
from lassoviz.publish.page import Page
from lassoviz.scenes.controls import State
from lassoviz.scenes.scene import Stage

FORMATS = ("svg", "png", "pdf", "gif", "html")


def contents(path: Path, stage: Stage, state: State, along: str | None) -> bytes:
    """One picture; or a GIF or an interactive page, whose finest stops are `along` a control."""
    form = path.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise ValueError(f"cannot save {path.name!r}: its ending must be in {FORMATS}")
    if along and form not in ("gif", "html"):
        raise ValueError(f"only GIF and HTML can be saved along a control, not {form.upper()}")
    if along:
        stage.state({along: state.get(along)})  # refuses an unknown control by name
    if form == "gif":
        return images.gif(stage, state, along or ("step" if "step" in state else next(iter(state))))
    if form == "html":
        return standalone.page(stage, state, along).encode()
    return Page(stage, stage.picture(**state)).encoded(form, scale=3)
