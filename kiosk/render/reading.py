"""What a child reads on a screen, in the order that it is drawn. A key is written as [#]."""

from kiosk.game.screens import Call, Dark, Dice, Screen
from kiosk.render import draw
from kiosk.render.banner import draw_banner
from kiosk.render.lettering import NUMBER
from kiosk.words import ENGLISH, Language


def written(screen: Screen, banner: str = "", language: Language = ENGLISH) -> str:
    canvas = draw(screen, language)
    if banner and screen != Dark():
        draw_banner(canvas, banner)
    texts: list[str] = []
    last_font = ""
    for mark in (mark for mark in canvas.marks if mark.text):
        if mark.font == last_font == NUMBER and not isinstance(screen, Dice):
            texts[-1] += mark.text  # Large digits are drawn one by one.
        else:
            texts.append(mark.text)
        last_font = mark.font
    if language.code == ENGLISH.code:
        texts[1:1] = _pictured(screen)
    return " ".join(texts)


def _pictured(screen: Screen) -> list[str]:
    """Words for what the screen shows only as a picture."""
    if isinstance(screen, Dice):
        return [f"({screen.entered} of {screen.count} in)"]
    return [f"(played by the {screen.player})"] if isinstance(screen, Call) else []
