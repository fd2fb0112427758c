"""Links as QR codes."""

from __future__ import annotations

import re

import segno

_LOCAL = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)(:\d+)?/?", re.IGNORECASE)


def qr_code(link: str) -> str:
    """As a `data:` URI."""
    return segno.make_qr(link).svg_data_uri(scale=4, light="#fff")


def is_local(address: str) -> bool:
    """Whether it would lead a phone that scans it to itself."""
    return bool(_LOCAL.fullmatch(address))
