"""A Jupyter Server extension that saves each of our widgets as its still picture.

A widget lives in its kernel. Once that is gone, a saved view of it shows as an error, and
hides the picture. Installing the package turns this on, through jupyter_server_config.d.
"""

import json
import re
from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
# Outputs that were saved before they had a mark in their metadata begin with these words.
UNMARKED = "A still picture. Run this cell in Jupyter"


def keep_still_pictures(model: dict[str, Any], **_: object) -> None:
    """Take the views and the state of our widgets out of a notebook that is being saved."""
    if model.get("type") != "notebook" or "content" not in model:
        return
    notebook = model["content"]
    for cell in notebook["cells"]:
        for output in filter(_is_ours, cell.get("outputs", [])):
            output["data"].pop(VIEW, None)
    if models := notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state"):
        ours = _with_parts({key for key in models if _has_our_class(models[key])}, models)
        for key in ours - _with_parts(models.keys() - ours, models):
            del models[key]


def _is_ours(output: dict[str, Any]) -> bool:
    words = "".join(output.get("data", {}).get("text/plain", ""))
    return "widget" in output.get("metadata", {}).get("flipgame", {}) or words.startswith(UNMARKED)


def _has_our_class(model: dict[str, Any]) -> bool:
    classes = model["state"].get("_dom_classes", [])
    return any(name.partition("-")[0] == "flipgame" for name in classes)


def _with_parts(keys: set[str], models: dict[str, Any]) -> set[str]:
    """These models, and all that they are made of: children, layouts and styles."""
    found: set[str] = set()
    while keys := (keys & models.keys()) - found:
        found |= keys
        keys = set(re.findall(r'"IPY_MODEL_([^"]+)"', json.dumps([models[key] for key in keys])))
    return found


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Too early for the hook: Jupytext, loading after us, replaces the contents manager."""


async def _start_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_still_pictures)
