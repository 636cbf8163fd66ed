"""Tell whether a folder is likely to outlive a restart or a deploy, and whose it is."""

import os
import re
import tempfile
from pathlib import Path

from tgbot.host.settings import Settings

_MOUNTS = Path("/proc/self/mounts")
_SCRATCH = ("/tmp", "/var/tmp", "/private/tmp")


def why_not_lasting(folder: Path, settings: Settings) -> str | None:
    folder = folder.resolve()
    if settings.volume and folder.is_relative_to(settings.volume.resolve()):
        return None
    try:
        mounts = _MOUNTS.read_text(errors="replace")
    except OSError:
        mounts = ""
    return why_temporary(folder, mounts, settings.needs_volume)


def try_writing(folder: Path) -> Path:
    """Write in the nearest folder that exists, and return that. Leaves nothing, or raises."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
        file.write(bytes(1 << 16))
        os.fsync(file.fileno())
    return nearest


def give_to_folders_owner(path: Path) -> None:
    """A platform's shell is often root's, and the bot could not write to what that had made."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid)


def why_temporary(folder: Path, mounts: str, needs_volume: bool) -> str | None:
    """`mounts` is the text of Linux's table of them."""
    rows = [fields for line in mounts.splitlines() if len(fields := line.split()) > 2]
    kinds = {Path(_unescape(point)): kind for _, point, kind, *_ in rows}
    mount = next((place for place in (folder, *folder.parents) if place in kinds), None)
    kind = kinds[mount] if mount else ""
    if kind in ("tmpfs", "ramfs"):
        return "it is held in memory"
    if kind in ("overlay", "aufs", "fuse.fuse-overlayfs"):
        return "it belongs to the container"
    if any(folder.is_relative_to(place) for place in (*_SCRATCH, tempfile.gettempdir())):
        return "it is among the system's temporary files"
    if needs_volume and mount == Path("/"):
        return "no volume is mounted there"
    return None


def _unescape(point: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), point)
