"""Spyrium by tapping."""

from tablelog.domain.spyrium.tapping.forms import forms
from tablelog.domain.spyrium.tapping.paths import path
from tablelog.domain.spyrium.tapping.sums import reckoning

__all__ = ["forms", "path", "reckoning"]
