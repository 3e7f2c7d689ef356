"""Children who play every mode and keep their own tally.

They know the rules, the keys they pressed and the words on the screen. They share no code with
the game.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

MENU = ("roll", "classic", "scopes", "mind", "luckproof", "race")


class RoundLeftError(Exception):
    """They walked away, or chose another game."""


@dataclass
class Note:
    """A round as they write it down. `least` and `most` bound what is still possible."""

    mode: str
    low: int
    high: int
    least: int
    most: int
    begun: bool = False
    secret: tuple[int, int] | None = None  # bounds, since the kiosk may never reveal its own
    guesses: list[int] = field(default_factory=list)
    halved: int = 0
    wrong_way: int = 0
    outcome: str = "abandoned"

    @property
    def over(self):
        return self.outcome != "abandoned"

    def count(self, guess, verdict):
        size = self.most - self.least + 1
        self.halved += max(guess - self.least, self.most - guess) / size < 0.6
        self.guesses.append(guess)
        if verdict == "CORRECT":
            self.outcome, self.secret = "won", (guess, guess)
            return
        if verdict == "TOO HIGH":
            self.most = guess - 1
        else:
            self.least = guess + 1
        if self.secret:
            self.secret = (max(self.secret[0], self.least), min(self.secret[1], self.most))


def truth(guess, secret):
    return "CORRECT" if guess == secret else "TOO HIGH" if guess > secret else "TOO LOW"


class Children:
    def __init__(self, table, random, mishaps):
        self.table, self.random, self.mishaps = table, random, mishaps
        self.dice, self.mode = 2, None
        self.cast = {"1": False, "2": True, "3": True}

    def play(self):
        if not self.mode or self.sometimes(0.3):
            self.mode = self.random.choice(MENU)
            self.table.menu(str(MENU.index(self.mode) + 1))
        mode, self.mode = self.mode, None  # leaving may start another game
        low, high = (1, 500) if mode == "classic" else (0, 10**self.dice - 1)
        self.note = Note(mode, low, high, low, high)
        with suppress(RoundLeftError):
            getattr(self, mode)()
            self.mode = mode
        return self.note

    def start_a_class(self):
        (self.dice,), self.mode = self.random.choices([1, 2, 3, 4], [2, 6, 1, 1]), "roll"
        self.table.menu(f"83{self.dice}2")
        self.table.hold("#")

    def roll(self):
        self.roll_the_dice()
        self.guess()
        self.hear_the_coach()

    def classic(self):
        self.note.secret = (1, 500)
        self.guess(limit=10)
        self.hear_the_coach()

    def luckproof(self):
        if self.sometimes(0.5):
            self.table.press(f"*{self.dice}")
        goal = int(self.read(r"Catch me in (\d+)"))
        self.note.high = self.note.most = {4: 9, 7: 99, 10: 999, 14: 9999}[goal]
        self.guess()
        for _ in range(4):  # These are the win, the result, and perhaps two guesses to learn from.
            if "see your guesses" not in self.table.words:
                self.press("#")
        offer = self.read("(TRY AGAIN|NEXT STAR|FROM THE START)")
        self.press("#" if offer == "TRY AGAIN" else "*")

    def race(self):
        self.roll_the_dice()
        secret = int(self.read(r"RACE TO (\d+)"))
        self.table.press("5") if self.sometimes(0.9) else self.table.wait(17)
        assert self.note.secret[0] <= secret <= self.note.secret[1]
        while not self.note.over:
            middle = (self.note.least + self.note.most) // 2
            self.note.count(middle, truth(middle, secret))
        self.press("#" * 10 if self.sometimes(0.2) else "####*#")

    def scopes(self):
        cast = self.cast
        for key in [*self.random.choices("123", k=self.random.randrange(4)), "#"]:
            self.press(key)
            self.note.begun, cast[key] = True, not cast.get(key)
        self.search(roller=cast["1"], search=cast["2"], mean=cast["3"], aloud=True)

    def mind(self):
        self.search(roller=True, search=False, mean=False, aloud=False)

    def roll_the_dice(self):
        note = self.note
        if self.sometimes(0.1):
            secret = (note.low, note.high)
        else:
            secret = (self.random.randint(0, note.high),) * 2
            for digit in str(secret[0]).zfill(self.dice):
                self.mishaps.maybe(note)
                self.random.choice([self.table.press, self.table.buttons, self.mishaps.roll])(digit)
        self.press("#")
        note.begun, note.secret = True, secret

    def guess(self, limit=None):
        note, typed = self.note, ""
        while not note.over:
            wild = self.random.randint(note.least, note.most)
            idea = wild if self.sometimes(0.3) else (note.least + note.most) // 2
            keys = "*" * len(typed) + f"{idea}#"
            if self.sometimes(0.05):
                keys = self.random.choices("0123456789###**D", k=self.random.randint(1, 20))
            elif not typed and self.sometimes(0.02):
                self.table.hold("#") if self.sometimes(0.5) else self.table.press("B")
                self.read("(HINT)")
                note.begun = True
            for key in keys:
                if key == "*" and re.search("I ROLLED IT|LUCK-PROOF", self.table.words):
                    continue  # That would take the roll back, or leave this rung.
                self.press(key)
                if key == "*":
                    typed = typed[:-1]
                elif key.isdigit():
                    typed = str(int(typed + key))[: len(str(note.high)) + 1]
                elif key == "#" and typed:
                    self.hear_the_answer(int(typed), limit)
                    typed = ""
                    if note.over:
                        return

    def hear_the_answer(self, guess, limit):
        note = self.note
        note.begun = True
        if not note.low <= guess <= note.high:
            self.read(f"(NOT {guess})")
        elif not note.least <= guess <= note.most:
            self.read(f"({truth(guess, note.least)} {guess} .* Ruled out)")
            last = note.guesses[-1]
            note.wrong_way += guess < last if last < note.least else guess > last
        elif (verdict := self.read("(TOO HIGH|TOO LOW|CORRECT|GOOD TRY)")) == "GOOD TRY":
            secret = int(self.read(r"GOOD TRY! (\d+)"))
            note.count(guess, truth(guess, secret))
            assert len(note.guesses) == limit
            assert note.least <= secret <= note.most
            note.outcome, note.secret = "lost", (secret, secret)
        else:
            if note.secret and note.secret[0] == note.secret[1]:
                assert verdict == truth(guess, note.secret[0])
            note.count(guess, verdict)

    def hear_the_coach(self):
        guesses = len(self.note.guesses)
        self.press("#")
        if guesses == 1:
            self.read("(WHAT LUCK)")
        else:
            self.press("#" * guesses if self.sometimes(0.2) else "*")
            if wrong_way := self.note.wrong_way:
                self.read(f"(WRONG WAY {wrong_way} TIME)")
                self.press("#")
            credited = int(self.read(rf"(\d+) OF {guesses + wrong_way} HALVED"))
            hinted = wrong_way or "no hints" in self.table.words
            assert credited <= self.note.halved if hinted else credited == self.note.halved
        self.press("#")

    def search(self, roller, search, mean, aloud):
        note, secret = self.note, self.random.randint(0, self.note.high)
        if roller:
            self.press("#")
            note.begun = True
        else:
            note.secret = (note.low, note.high)
        while True:
            guess = (note.least + note.most + (mean and self.sometimes(0.5))) // 2
            if aloud:
                wrong = f"{guess + 2}#" * self.sometimes(0.05)
                self.press(f"#{wrong}{guess}#" if mean else "##")
            self.read(rf"(roller\({guess}\))" if aloud else rf"(IS IT {guess}\?)")
            if roller:
                slip = self.random.choice(["TOO HIGH", "TOO LOW"])
                verdict = slip if self.sometimes(0.03) else truth(guess, secret)
                self.press({"TOO HIGH": "1", "TOO LOW": "2", "CORRECT": "3"}[verdict])
            else:
                verdict = self.read("(TOO HIGH|TOO LOW|CORRECT)")
                self.press("#")
            note.count(guess, verdict)
            if note.over:
                return self.press("##" if aloud else "#")
            if note.least > note.most:
                self.press(f"{secret}#")
                note.outcome, note.secret = "lost", (secret, secret)
                return self.press("#")
            if search:
                key, bound = ("2", note.most) if verdict == "TOO HIGH" else ("1", note.least)
                self.press(key + (f"{guess}##" if self.sometimes(0.2) else f"{bound}#"))
            elif aloud:
                self.press("#")

    def press(self, keys):
        for key in keys:
            self.mishaps.maybe(self.note)
            before = self.table.words
            self.table.press(key)
            answered = key == "#" or "IS IT" in before
            paging = "skip" in self.table.words or "worst" in self.table.words  # both taps count
            # They have watched a win's motion to its end, so another tap would be no bounce.
            bounces = answered and not paging and not self.table.prompt.frames
            if bounces and self.table.words != before and self.sometimes(0.1):
                self.table.tap(key, gap=0.7)

    def read(self, pattern):
        found = re.search(pattern, self.table.words)
        assert found, f"{self.table.words!r} after {self.note}"
        return found[1]

    def sometimes(self, chance):
        return self.random.random() < chance
