"""Who is looking: a seat, by its index, or one of the two viewers named here."""

PUBLIC = -1
EVERYTHING = -2


def sees(viewer: int, seen_by: int | None) -> bool:
    """Whether a viewer may see what is open to all (None), to one seat, or to `EVERYTHING`."""
    return seen_by is None or viewer in (seen_by, EVERYTHING)
