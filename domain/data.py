"""Untyped data, as it comes from a file or goes out as JSON."""

from typing import Any

Json = dict[str, Any]
