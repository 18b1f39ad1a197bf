"""The mark that a question leaves where its answer will go."""

from lassoviz.scenes.panel import Panel
from lassoviz.scenes.style import MUTED


def draw_unknown(panel: Panel, across: float = 0.5) -> None:
    """A large question mark, halfway up the panel."""
    panel.note(across, 0.5, "?", size=36, color=MUTED, align="center")
