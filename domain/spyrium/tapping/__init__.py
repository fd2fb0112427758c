"""Spyrium by tapping."""

from tablelog.domain.spyrium.tapping.filling import filled_form
from tablelog.domain.spyrium.tapping.forms import forms
from tablelog.domain.spyrium.tapping.paths import path
from tablelog.domain.spyrium.tapping.questions import ask_move
from tablelog.domain.spyrium.tapping.sums import income, reckoning

__all__ = ["ask_move", "filled_form", "forms", "income", "path", "reckoning"]
