"""Builds the line recogniser. models/ocr/README.md gives the commands that made the shipped one."""

import argparse
import tempfile
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the working folder: fonts, text, real lines and the checkpoint")
parser.add_argument(
    "--gather",
    type=Path,
    nargs="+",
    metavar="FOLDER",
    help="fetch fonts and word lists, and take phrases from these folders' PDFs",
)
parser.add_argument(
    "--train", type=float, metavar="SECONDS", help="train for so long, from the checkpoint if there is one"
)
parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument(
    "--export", type=Path, metavar="FOLDER", help="write the checkpoint as the model that Factloom loads"
)
options = parser.parse_args()
checkpoint = options.data / "checkpoint.pt"

# Each step imports its own libraries, so that the machine that trains needs neither a network nor the word lists.
if options.gather:
    from gather import gather

    with tempfile.TemporaryDirectory() as downloads:
        gather(options.data, Path(downloads), options.gather)
if options.train:
    from train import train

    train(options.data, checkpoint, options.train, options.rate, options.seed)
if options.export:
    from export import export

    export(options.data, checkpoint, options.export)
