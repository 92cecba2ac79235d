"""The recogniser's input and output. src/ingest/ocr/recogniser-format.ts reads the same file, and explains each key."""

import json
from pathlib import Path

FORMAT = json.loads((Path(__file__).resolve().parents[2] / "models/ocr/format.json").read_text(encoding="utf-8"))

INPUT_HEIGHT = FORMAT["height"]
FRAME_WIDTH = FORMAT["frameWidth"]
GAP_FRAMES = FORMAT["gapFrames"]
PAPER = FORMAT["paper"]
METRICS = FORMAT["metrics"]
OUTPUT_ALPHABET = FORMAT["alphabet"]
