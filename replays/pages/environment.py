"""The templates, stylesheets and scripts of the pages."""

from pathlib import Path

from tablelog.replays.drawings.templating import Templates

_templates = Templates(Path(__file__).parent)
render, macros, asset = _templates.render, _templates.macros, _templates.asset
