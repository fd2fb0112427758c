"""The record as text.

`reader.py` is the way in. `strict/` reads canonical text, and knows no other spelling.
`lenient/` translates typed text into canonical text for it. `writer.py` and `lines.py` write.
"""
