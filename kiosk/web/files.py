"""Where the pages' scripts, styles and pictures are."""

from pathlib import Path

_WEB = Path(__file__).parent
_FOLDERS = {
    "/pages/": _WEB / "pages",
    "/pages/player/": _WEB / "player" / "page",
    "/pages/projector/": _WEB / "projector" / "page",
    "/pages/simulator/": _WEB / "simulator" / "page",
}


def files(address: str) -> dict[str, Path]:
    """One folder's files, by their addresses."""
    return {address + path.name: path for path in _FOLDERS[address].glob("*.*")}
