"""Why the system refused a file. Python gives that only in English."""

from __future__ import annotations

import errno

from tablelog.domain.messages import Message

_REASONS: dict[int | None, Message] = {
    errno.EACCES: Message("Permission denied"),
    errno.EPERM: Message("Operation not permitted"),
    errno.ENOENT: Message("No such file or directory"),
    errno.EEXIST: Message("File exists"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.ENOTEMPTY: Message("Directory not empty"),
    errno.ENAMETOOLONG: Message("File name too long"),
    errno.ELOOP: Message("Too many levels of symbolic links"),
    errno.EINVAL: Message("Invalid argument"),
    errno.EROFS: Message("Read-only file system"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EDQUOT: Message("Disk quota exceeded"),
    errno.EFBIG: Message("File too large"),
    errno.EMFILE: Message("Too many open files"),
    errno.EBUSY: Message("Device or resource busy"),
    errno.ENXIO: Message("No such device or address"),
    errno.EIO: Message("Input/output error"),
}


def system_reason(error: OSError) -> str:
    """A rare one stays in the system's own words."""
    return _REASONS.get(error.errno) or error.strerror or str(error)
