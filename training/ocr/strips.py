"""Crops lines as the line finder does, and packs them side by side into strips."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from random import choice, randint, uniform
from random import random as chance

import cv2
import numpy as np

from alphabet import CLASS_OF, LINE_END, UNREADABLE
from recogniser_format import FRAME_WIDTH, GAP_FRAMES, INPUT_HEIGHT
from texts import Texts
from typeset import EM, Setting, Typesetter

# Strips are drawn at twice the network's resolution. Wear halves them.
HEIGHT, WIDTH, FRAME = 2 * INPUT_HEIGHT, 1280, 2 * FRAME_WIDTH
FRAMES = WIDTH // FRAME
INK_HEIGHT = 48
# The rows of a strip's `frames` array, which holds the targets other than the text.
IS_GAP, HAS_METRICS, CAP_LINE, BASELINE, BOLD = range(5)
REAL_SHARE = 0.14


@dataclass
class Crop:
    ink: np.ndarray
    label: str
    metrics: tuple[float, float, bool] | None = None


def restyle(setting: Setting) -> None:
    kind = chance()
    if kind < 0.05:
        setting.ink = cv2.dilate(setting.ink, np.ones((randint(1, 4), randint(3, 5)), np.uint8))
        setting.bold = True
    elif kind < 0.056 and setting.bold:
        setting.ink = cv2.subtract(cv2.dilate(setting.ink, np.ones((5, 5), np.uint8)), setting.ink)
    elif kind < 0.066 and setting.bold:
        setting.ink[:: randint(5, 12)] = 0
    elif kind < 0.095:
        # A thermal head with dead dots.
        setting.ink[:, np.random.rand(setting.ink.shape[1]) < 0.1] = 0


def crop(setting: Setting, room: int) -> Crop | None:
    x, y, width, height = cv2.boundingRect(setting.ink)
    if height < 0.3 * EM:
        return None
    scale = (
        INK_HEIGHT / height * choice((uniform(0.95, 1.05), uniform(0.9, 1.1), uniform(0.9, 1.1), uniform(0.66, 1.12)))
    )
    stretch = scale * choice((1, 1, uniform(0.85, 1.1), uniform(0.8, 1.2), uniform(0.62, 1.45)))
    before, after = randint(4, 16), randint(4, 16)
    stretch = max(0.85 * stretch, min(stretch, (room - before - after - FRAME) / width))
    full = int(width * stretch + before + after) // FRAME * FRAME + FRAME
    slant = uniform(0.1, 0.28) if chance() < 0.03 else 0
    slack = (HEIGHT - height * scale) / 2
    tilt = uniform(-1, 1) * min(0.03, 6 / full) * (chance() < 0.4)
    shift = HEIGHT / 2 - (y + height / 2) * scale + uniform(-1, 1) * (slack - 3) * choice((0.3, 0.3, 1))
    matrix = np.array(
        [
            [stretch, -slant * stretch, before - x * stretch + slant * stretch * (y + height / 2)],
            [tilt, scale, shift - tilt * (x + width / 2)],
        ]
    )
    baseline = setting.baseline * scale + shift
    metrics = ((baseline - setting.cap_height * scale) / HEIGHT, baseline / HEIGHT, setting.bold)
    return Crop(cv2.warpAffine(setting.ink, matrix, (full, HEIGHT)), setting.label, metrics)


def clutter(line: Crop) -> None:
    """Adds what lies around a line on a page: the lines above and below, rules and specks."""
    ink = line.ink
    _, top, _, height = cv2.boundingRect(ink)
    width, low = ink.shape[1], top + height
    if chance() < 0.3 and height > 24:
        source = np.roll(ink, randint(0, width), axis=1)[:, ::-1]
        above, below = top - randint(-2, 8), HEIGHT - low - randint(-2, 8)
        if 0 < above < low and chance() < 0.7:
            np.maximum(ink[:above], source[low - above : low], out=ink[:above])
        if 0 < below < HEIGHT - top and chance() < 0.7:
            np.maximum(ink[-below:], source[top : top + below], out=ink[-below:])
    if chance() < 0.12:
        y = choice((top - randint(1, 8), low + randint(-2, 8), low + randint(-8, 4)))
        cv2.line(
            ink,
            (choice((0, randint(0, width // 2))), y),
            (width, y + randint(-1, 1)),
            choice((255, 255, 255, 0)),
            randint(1, 4),
        )
    if chance() < 0.03:
        y, dash = choice((top - randint(5, 10), low + randint(2, 7))), randint(6, 22)
        ink[max(0, y) : max(0, y + randint(2, 4)), np.arange(width) % (dash + randint(3, 9)) < dash] = 255
    if chance() < 0.02:
        # The edge of a stamp or of a logo's frame, or a drawing's pointer.
        start = randint(0, 360)
        cv2.ellipse(
            ink,
            (width // 2, HEIGHT // 2),
            (int(width * uniform(0.45, 0.7)), randint(28, 50)),
            0,
            start,
            start + randint(60, 300),
            255,
            randint(1, 6),
        )
    if chance() < 0.05:
        x = choice((randint(0, 2), width - randint(1, 3)))
        cv2.line(ink, (x, 0), (x, HEIGHT), 255, randint(1, 4))
    if chance() < 0.08:
        for _ in range(randint(1, 2 + width // 60)):
            cv2.circle(ink, (randint(0, width), randint(0, HEIGHT)), choice((1, 1, 1, 2)), choice((255, 255, 0)), -1)


def drawing() -> Crop:
    """A piece of a barcode, of a photograph, of hatching or of a line drawing."""
    width = FRAME * randint(6, 24)
    ink = np.zeros((HEIGHT, width), np.uint8)
    kind = chance()
    if kind < 0.1:
        ink[8:56, 8:-8] = 255 * np.repeat(np.random.rand(width) < 0.5, randint(1, 4))[: width - 16]
    elif kind < 0.45:
        grain = uniform(2, 12)
        cells = np.random.rand(int(HEIGHT / grain) + 1, int(width / grain / uniform(0.6, 1.6)) + 1) ** uniform(0.7, 6)
        texture = cv2.resize(
            cells, (width, HEIGHT), interpolation=choice((cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_NEAREST))
        )
        if chance() < 0.5:
            texture *= 2 * cv2.resize(np.random.rand(3, 1 + width // 30), (width, HEIGHT))
        ink[:] = 255 * (texture > 0.5 if chance() < 0.3 else texture.clip(0, 1))
    elif kind < 0.55:
        step, lean = randint(6, 24), choice((-1, 1)) * randint(35, 90)
        for x in range(-90, width + 90, step):
            cv2.line(ink, (x, 0), (x + lean, HEIGHT), 255, 2, cv2.LINE_AA)
    else:
        for _ in range(randint(2, 7)):
            start, end = ((randint(-20, width + 20), randint(-20, HEIGHT + 20)) for _ in range(2))
            shape, thickness = chance(), randint(1, 5)
            if shape < 0.5:
                cv2.line(ink, start, end, 255, thickness, cv2.LINE_AA)
            elif shape < 0.7:
                cv2.rectangle(ink, start, end, 255, choice((thickness, thickness, -1)))
            else:
                cv2.ellipse(
                    ink,
                    start,
                    (randint(8, 70), randint(8, 70)),
                    randint(0, 180),
                    0,
                    randint(90, 360),
                    255,
                    thickness,
                    cv2.LINE_AA,
                )
    return Crop(ink, "")


class Strips:
    def __init__(self, data: Path):
        sources = json.loads((data / "sources.json").read_text())
        self.texts = Texts(sources)
        self.typesetter = Typesetter(sources["faces"], data / "fonts")
        self.real = [
            (cv2.imread(str(labels.with_suffix(".png")), cv2.IMREAD_GRAYSCALE), json.loads(labels.read_text()))
            for labels in sorted(data.glob("lines/*.json"))
        ]

    def rendered(self, room: int) -> Crop | None:
        kind, ems = chance(), min(uniform(12, 40), room / 58 - 1)
        if kind < 0.035:
            return drawing()
        if kind < 0.041:
            # Pieces of sideways lines.
            setting = self.typesetter.set(self.texts.line(), 3)
            x, y, width, height = cv2.boundingRect(setting.ink)
            turned = np.rot90(setting.ink[y : y + height + randint(4, 16), x : x + width], choice((1, 3)))
            if width < EM:
                return None
            setting.ink, setting.label = np.tile(turned, randint(1, 3)), ""
        elif kind < 0.061:
            setting = self.typesetter.set(self.texts.foreign(), ems)
        elif kind < 0.073:
            setting = self.typesetter.set(choice((self.texts.prose, self.texts.phrase))(), ems)
            # Shorter text may read as well one way up as the other.
            if len(re.findall("[a-zA-Z]", setting.label)) < 6:
                return None
            setting.ink, setting.label = setting.ink[::-1, ::-1].copy(), UNREADABLE
        else:
            setting = self.typesetter.set(self.texts.line(), ems)
        restyle(setting)
        line = crop(setting, room)
        if line:
            clutter(line)
            line.metrics = None if line.label in (UNREADABLE, "") else line.metrics
        return line

    def scanned(self, room: int) -> Crop:
        """A line cut from a real page, where crops lie one below another at the network's resolution."""
        sheet, lines = choice(self.real)
        row = randint(0, len(lines) - 1)
        label, width = lines[row]
        stretch, scale = 2 * uniform(0.85, 1.15), 2 * uniform(0.88, 1.08)
        full = int(width * stretch) // FRAME * FRAME + FRAME
        matrix = np.array([[stretch, 0, uniform(0, 4)], [0, scale, HEIGHT / 2 - INPUT_HEIGHT / 2 * scale + uniform(-2, 3)]])
        ink = sheet[row * INPUT_HEIGHT : (row + 1) * INPUT_HEIGHT, :width]
        return Crop(cv2.warpAffine(ink, matrix, (full, HEIGHT)), label)

    def fill(self, ink: np.ndarray, frames: np.ndarray, labels: np.ndarray) -> bool:
        """Writes one strip. Tells whether its lines are real ones, which need little further wear."""
        real = bool(self.real) and chance() < REAL_SHARE
        ink[:], frames[:], labels[:] = 0, 0, 0
        frames[IS_GAP] = 1
        x, text, misses = FRAME, LINE_END, 0
        while WIDTH - x > 130 and misses < (12 if real else 3):
            room = WIDTH - FRAME - x
            line = self.scanned(room) if real else self.rendered(room)
            repeats = sum(a == b for a, b in zip(line.label, line.label[1:])) if line else 0
            if not line or not (len(line.label) + repeats + 2) * FRAME <= line.ink.shape[1] <= room:
                misses += 1
                continue
            end = x + line.ink.shape[1]
            ink[:, x:end] = line.ink
            frames[:, x // FRAME : end // FRAME] = np.array((0, 1, *line.metrics) if line.metrics else (0,) * 5)[
                :, None
            ]
            x, text = end + GAP_FRAMES * FRAME, text + line.label + LINE_END
        labels[: len(text)] = [CLASS_OF[character] for character in text]
        return real
