"""Divinare for playouts. `domain/engine/` says how an engine is written."""
