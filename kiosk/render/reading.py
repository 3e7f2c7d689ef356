"""What a child reads on a screen, in the order that it is drawn."""

from kiosk.game.screens import Call, Dark, Dice
from kiosk.render import draw
from kiosk.render.banner import draw_banner
from kiosk.render.lettering import KEY, NUMBER
from kiosk.words import ENGLISH

KEY_NAMES = {"#": "hash", "*": "star", "0-9": "0 to 9"}


def written(screen, banner="", language=ENGLISH):
    canvas = draw(screen, language)
    if banner and screen != Dark():
        draw_banner(canvas, banner)
    texts, last_font = [], ""
    for mark in (mark for mark in canvas.marks if mark.text):
        if mark.font == last_font == NUMBER and not isinstance(screen, Dice):
            texts[-1] += mark.text  # large digits are drawn one by one
        else:
            texts.append(mark.text)
        last_font = mark.font
    if language.code != ENGLISH.code:
        return " ".join(texts)
    texts[1:1] = _pictured(screen)
    return KEY.sub(lambda key: f"key {KEY_NAMES.get(key[1], key[1])}:", " ".join(texts))


def _pictured(screen):
    if isinstance(screen, Dice):
        return [f"({screen.entered} of {screen.count} in)"]
    return [f"(played by the {screen.player})"] if isinstance(screen, Call) else []
