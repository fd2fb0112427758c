"""Moved. This stands in until its importers use the new place."""

from tablelog.domain.notation.strict.branches import check_branch_name

__all__ = ["check_branch_name"]
