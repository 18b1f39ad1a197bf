"""A Jupyter Server extension that saves each figure as its still.

A saved widget points into a kernel. Opened without that kernel, it shows "model not found".
"""

from itertools import pairwise
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop each of our own widgets, and give its words to its still. Touch nothing else."""
    for cell in notebook.get("cells", []):
        outputs = cell.get("outputs", [])
        for still, live in reversed([*pairwise(outputs)]):
            if _role(still) == "still" and _role(live) == "live":
                still["data"]["text/plain"] = live["data"]["text/plain"]
                outputs.remove(live)


def _role(output: dict[str, Any]) -> object:
    return output.get("metadata", {}).get("lassoviz")


def _before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
