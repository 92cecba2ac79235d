"""Collects the fonts and the text that lines are rendered from."""

import json
import logging
import random
import re
import subprocess
from pathlib import Path

from faker import Faker
from fontTools import subset
from fontTools.ttLib import TTFont
from wordfreq import top_n_list

from alphabet import FOLDING, PRINTABLE, VARIANTS, writable

LANGUAGES = "en de fr es it sl nl pt pl cs sk hu ro sv da fi sh".split()
OTHER_SCRIPTS = "ru el ja zh ko ar he".split()
LOCALES = "en_US en_GB de_DE de_CH fr_FR it_IT es_ES sl_SI nl_NL pl_PL cs_CZ hu_HU sv_SE da_DK fi_FI pt_PT hr_HR ro_RO en_IN".split()
BOLD_WEIGHT = 600


def unpack(source: str, package: str, downloads: Path) -> Path:
    folder = downloads / package.replace("/", "-")
    if not folder.exists():
        folder.mkdir(parents=True)
        fetch = ["apt-get", "download"] if source == "debian" else ["npm", "pack"]
        subprocess.run([*fetch, package], cwd=folder, check=True, capture_output=True)
        archive = next(folder.iterdir())
        subprocess.run(
            ["dpkg", "-x", archive, "."] if source == "debian" else ["tar", "xf", archive], cwd=folder, check=True
        )
    return folder


def subset_font(source: Path, target: Path, characters: str) -> None:
    options = subset.Options(layout_features=[], hinting=False, font_number=0)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "kern"]
    font = subset.load_font(str(source), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    subset.save_font(font, str(target), options)


def gather_fonts(data: Path, downloads: Path, characters: str) -> list[dict]:
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    (data / "fonts").mkdir(parents=True, exist_ok=True)
    faces = []
    for row in Path(__file__).with_name("fonts.txt").read_text().splitlines():
        if row.startswith("#"):
            continue
        source, package, pattern, share = row.split()
        files = sorted(unpack(source, package, downloads).rglob("*"))
        files = [
            f
            for f in files
            if f.suffix in (".ttf", ".otf", ".ttc", ".woff") and not f.is_symlink() and re.search(pattern, str(f))
        ]
        # Slanted type is the rarer kind.
        weights = [0.3 if re.search("italic|oblique", f.name, re.IGNORECASE) else 1 for f in files]
        for file, weight in zip(files, weights):
            target = data / "fonts" / file.stem
            if not target.exists():
                subset_font(file, target, characters)
            font = TTFont(target)
            bold = font["OS/2"].usWeightClass >= BOLD_WEIGHT or re.search(
                "bold|black|demi|anton|-one-", file.name, re.IGNORECASE
            )
            covered = "".join(map(chr, font.getBestCmap()))
            faces.append(
                {
                    "file": target.name,
                    "share": float(share) * weight / sum(weights),
                    "bold": bool(bold),
                    "characters": covered,
                }
            )
    return faces


def printed_phrases(folders: list[Path]) -> list[str]:
    """The distinct cells and lines in the text layers of PDFs."""
    phrases = set()
    for pdf in (pdf for folder in folders for pdf in sorted(folder.glob("*.pdf"))):
        text = subprocess.run(["pdftotext", "-layout", "-l", "4", pdf, "-"], capture_output=True, text=True).stdout
        phrases.update(re.split(r"\s{2,}|\n", text.translate(FOLDING).replace("—", "-")))
    return sorted(
        phrase.strip()
        for phrase in phrases
        if phrase.strip() and writable(phrase) and "...." not in phrase and ". . ." not in phrase
    )


def invented_names() -> list[str]:
    Faker.seed(0)
    names = []
    for locale in LOCALES:
        fake = Faker(locale)
        for _ in range(500):
            names += [
                f"{fake.last_name()}, {fake.first_name()}",
                fake.name(),
                fake.company(),
                *fake.address().splitlines(),
            ]
        names += [random.choice([fake.url, fake.email, fake.phone_number])() for _ in range(150)]
    for locale in ("ja_JP", "zh_CN"):
        fake = Faker(locale)
        names += [f"{fake.last_romanized_name()}, {fake.first_romanized_name()}" for _ in range(1500)]
    return [name for name in (name.translate(FOLDING) for name in names) if writable(name)]


def gather(data: Path, downloads: Path, folders: list[Path]) -> None:
    random.seed(0)
    foreign = {code: [w for w in top_n_list(code, 600) if w.isalpha() and min(w) > "\u0370"] for code in OTHER_SCRIPTS}
    characters = (
        PRINTABLE + "".join(VARIANTS.values()) + "".join(w + w.upper() for words in foreign.values() for w in words)
    )
    sources = {
        "faces": gather_fonts(data, downloads, characters),
        "words": {
            code: [w for w in top_n_list(code, 50000 if code == "en" else 15000) if writable(w) and w.isalpha()]
            for code in LANGUAGES
        },
        "foreign": foreign,
        "phrases": printed_phrases(folders),
        "names": invented_names(),
    }
    (data / "sources.json").write_text(json.dumps(sources, ensure_ascii=False))
