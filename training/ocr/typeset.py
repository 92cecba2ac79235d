"""Sets lines in type, at twice the recogniser's resolution. Ink is 255 and paper 0."""

import random
import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import choice, randint, uniform
from random import random as chance

import cv2
import numpy as np
from PIL import Image, ImageFont

from alphabet import CLASS_OF, UNREADABLE, VARIANTS
from texts import CIRCLED, EMBLEM, LEADER, PLAIN, SMALL, SUB, SUPER

EM = 56
CANVAS_HEIGHT, BASELINE = 128, 84
# Words that hold a letter of another script. Some Greek letters are in the alphabet, as symbols.
FOREIGN = re.compile(r"(?:[\u0370-\u03ff]*[^" + re.escape("".join(CLASS_OF)) + r"][\u0370-\u03ff]* ?)+")
FALLBACKS = ("LiberationSerif-Regular", "LiberationSans-Regular", "DejaVuSans", "FreeSerif", "ipag", "wqy-microhei")


@dataclass
class Setting:
    ink: np.ndarray
    label: str
    baseline: float
    cap_height: float
    bold: bool


def emblem(canvas: np.ndarray, left: int) -> int:
    """Draws the sign that stands before a maker's name, and gives its width."""
    radius = randint(22, 36)
    x, y = left + radius, BASELINE - 20
    solid = chance() < 0.5
    thickness = -1 if solid else randint(2, 6)
    if chance() < 0.6:
        cv2.circle(canvas, (x, y), radius, 255, thickness, cv2.LINE_AA)
    else:
        cv2.rectangle(canvas, (left, y - radius), (x + radius, y + radius), 255, thickness)
    corners = np.random.randint(-0.7 * radius, 0.7 * radius, (randint(4, 8), 2)) + (x, y)
    cv2.polylines(canvas, [corners.astype(np.int32)], False, 0 if solid else 255, randint(3, 8), cv2.LINE_AA)
    return 2 * radius


class Typesetter:
    def __init__(self, faces: list[dict], folder: Path):
        self.folder = folder
        self.faces = faces
        self.shares = list(accumulate(face["share"] for face in faces))
        self.covered = {face["file"]: frozenset(face["characters"]) for face in faces}

    @cache
    def font(self, file: str, size: int) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.folder / file, size, layout_engine=ImageFont.Layout.BASIC)

    @cache
    def glyph(self, file: str, character: str, size: int, dots: int) -> tuple[np.ndarray, int, int, float]:
        """The ink, its offset from the pen, and the advance. With `dots`, as a printer with so many dots to the em makes it."""
        font = self.font(file, dots or size)
        mask, (left, top) = font.getmask2(character, mode="1" if dots else "L", anchor="ls")
        ink = np.asarray(Image.Image()._new(mask)) if min(mask.size) else np.zeros((1, 1), np.uint8)
        if not dots:
            return ink, left, top, font.getlength(character)
        pitch = round(size / dots)
        dot = np.ones((pitch, pitch), np.uint8)
        if dots % 2:
            dot[0, :] = dot[1, 0] = dot[-1, 0] = 0
        return np.kron(ink, dot), left * pitch, top * pitch, font.getlength(character, mode="1") * pitch

    def face_for(self, text: str) -> dict:
        letters = {c for c in text if c.isalpha() and c < "\u0370" and c != "µ"}
        while True:
            face = random.choices(self.faces, cum_weights=self.shares)[0]
            if letters <= self.covered[face["file"]]:
                return face

    def file_with(self, character: str, preferred: str) -> str | None:
        if character in self.covered[preferred]:
            return preferred
        files = [file for file in FALLBACKS if character in self.covered[file]]
        return choice(files[:3]) if files else None

    def set(self, text: str, most_ems: float) -> Setting:
        """As much of the text as fits."""
        face = first = self.face_for(text)
        canvas = np.zeros((CANVAS_HEIGHT, int((most_ems + 8) * EM)), np.uint8)
        dots = (
            choice((11, 14, 14, 13, 18, 19))
            if chance() < 0.05 and re.search("mono|code|sans|ipag", face["file"], re.IGNORECASE)
            else 0
        )
        tracking = EM * choice((0, 0, 0, 0, uniform(-0.03, 0.03), uniform(-0.07, 0.04), uniform(-0.02, 0.14)))
        if face["bold"] and chance() < 0.06:
            tracking = -EM * uniform(0.04, 0.1)
        space = choice((1, 1, 1, uniform(0.75, 1.3), uniform(1, 2.4)))
        wobble = choice((0.3, 0.3, 0.6, 1.0, 1.6))
        small_caps, variants = (
            chance() < 0.03,
            {c: choice(VARIANTS[c]) for c in VARIANTS.keys() & set(text) if chance() < 0.45},
        )
        pen, rise, size, mode, label, opened = float(EM), 0, EM, PLAIN, "", 0.0

        def put(character: str, size: int) -> bool:
            nonlocal pen
            file = self.file_with(character, face["file"])
            if file is None:
                return False
            ink, left, top, advance = self.glyph(file, character, size, dots if size == EM else 0)
            x, y = (
                int(pen + left + uniform(-wobble, wobble) + 0.5),
                max(0, int(BASELINE - rise + top + uniform(-wobble, wobble) + 0.5)),
            )
            place = canvas[y : y + ink.shape[0], x : x + ink.shape[1]]
            np.maximum(place, ink[: place.shape[0], : place.shape[1]], out=place)
            pen += advance + tracking
            return True

        for at, character in enumerate(text):
            if pen > (most_ems + 1) * EM and mode != CIRCLED:
                break
            if character == " ":
                pen += (
                    max(0.2 * EM, min(0.95 * EM, self.glyph(face["file"], " ", EM, 0)[3] * space))
                    + 2 * max(0, tracking)
                    + 2 * (wobble - 0.3)
                )
                label += " "
                if chance() < 0.04:
                    face = self.face_for(text)
            elif character == LEADER:
                step = choice((0, 0, uniform(0, 0.3))) * EM
                pen += uniform(0, 0.3) * EM
                for _ in range(randint(5, 14)):
                    if pen < (most_ems + 4) * EM:
                        put(".", EM)
                        pen += step
                pen += uniform(0, 0.3) * EM
                label += " "
            elif character == EMBLEM:
                pen += emblem(canvas, int(pen)) + uniform(0.1, 0.5) * EM
            elif character in (SUB, SUPER, CIRCLED, SMALL):
                mode, size, opened = (
                    character,
                    choice((34, 38, 42, 46) if character in (SUB, CIRCLED) else (32, 34, 38)),
                    pen,
                )
                rise = {SUB: choice((0, -5, -8, -11, -14)), SUPER: randint(16, 24), CIRCLED: randint(0, 6), SMALL: 0}[
                    mode
                ]
                if mode == CIRCLED:
                    size = choice((42, 46, 52))
                    label += "("
                elif mode == SUPER and label[-1:].isdigit():
                    # A footnote mark must not become a digit of the number before it.
                    label += " "
                pen += uniform(0, choice((0.06, 0.06, 0.2))) * EM
            elif character == PLAIN:
                if mode == CIRCLED:
                    radius = int(max((pen - opened) / 2, 0.42 * size) + uniform(0.02, 0.24) * size)
                    centre = (int((pen + opened) / 2), int(BASELINE - rise - 0.35 * size + uniform(-2, 2)))
                    cv2.ellipse(
                        canvas,
                        centre,
                        (radius, int(radius * uniform(0.88, 1.03))),
                        0,
                        0,
                        360,
                        255,
                        randint(2, 4),
                        cv2.LINE_AA,
                    )
                    pen = centre[0] + radius + uniform(0, 0.3) * EM
                    label += ")"
                mode, size, rise = PLAIN, EM, 0
            elif character == "°" and chance() < 0.2:
                rise, before = randint(18, 24), rise
                put(choice("oo0O"), 32)
                label, rise = label + character, before
            elif small_caps and character.islower() and character.isascii():
                put(character.upper(), min(size, 42))
                label += character.upper()
            else:
                shown = variants.get(character, character)
                if shown == "—" and character == "-" and text[at - 1 : at].isalpha():
                    shown = "-"
                if put(shown, size) or put(character, size):
                    label += character
                if text[at : at + 2] in KERNED and chance() < 0.6:
                    pen -= 0.07 * EM
        cap_height = -self.glyph(first["file"], "H", EM, 0)[2]
        return Setting(
            canvas[:, : int(pen) + EM],
            " ".join(FOREIGN.sub(f" {UNREADABLE} ", label).split()),
            BASELINE,
            cap_height,
            first["bold"],
        )


KERNED = {a + b for a in "TVWY" for b in "Aaeor.,"} | {
    "AV",
    "AW",
    "AT",
    "AY",
    "PA",
    "FA",
    "LT",
    "LY",
    "P.",
    "P,",
    "F.",
    "r.",
    "r,",
    "y.",
    "y,",
    "11",
    "fi",
    "fl",
    "ff",
}
