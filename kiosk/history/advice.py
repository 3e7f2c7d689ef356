"""What the screen tells the teacher when the history is in trouble."""

from pathlib import Path

from kiosk.history.check import NewerStoreError
from kiosk.history.full_card import caused_by_full_card
from kiosk.words import tr, trn


def not_saved(error: Exception, folder: Path) -> str:
    if isinstance(error, NewerStoreError):
        return tr(
            "The game still works, but a newer version made the history. "
            "Upgrade the kiosk to save rounds again."
        )
    if caused_by_full_card(error, folder):
        return tr(
            "The game still works, but the memory card is full. "
            "New rounds are saved once there is room."
        )
    return tr(
        "The game still works, and the kiosk keeps trying to save. "
        "If this message stays, see the troubleshooting guide."
    )


def damaged(name: str, missing: int) -> str:
    if missing:
        return trn(
            "{n} round is lost, and the rest are kept. Check the PIN and your other choices. "
            "The damaged file is kept as {name}.",
            "{n} rounds are lost, and the rest are kept. Check the PIN and your other choices. "
            "The damaged file is kept as {name}.",
            missing,
            name=name,
        )
    return tr(
        "All that could be read is kept, but the latest play may be lost. "
        "Check the PIN and your other choices. The damaged file is kept as {name}.",
        name=name,
    )
