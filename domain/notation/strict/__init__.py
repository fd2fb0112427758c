"""Reads canonical text: what tablelog writes, stores and seals. It knows no other spelling."""
