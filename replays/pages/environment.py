"""The templates, stylesheets and scripts of the pages."""

from pathlib import Path
from typing import Any

from tablelog.replays.drawings.templating import Templates

_templates = Templates(Path(__file__).parent)
render, asset = _templates.render, _templates.asset


def viewer_parts() -> Any:
    """The macros of `viewer-parts.html`, which the replay and the workbench share."""
    return _templates.macros("viewer-parts.html")
