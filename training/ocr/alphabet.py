"""The characters that the recogniser can write, and the look-alikes that it writes as one of them."""

import string

# Stands for a word in another script, or for one that is upside down.
UNREADABLE = "\ufffd"
# Parts the lines that share a strip.
LINE_END = "\n"

ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýăąćčďđęěĺľłńňőœŕřśšşťţůűźżž"
SYMBOLS = "ß°±µΩθφλΔαβητπ≤≥×·•—®©™€£¥§«»¿¡½¼¾√→"
PRINTABLE = (
    " "
    + string.ascii_letters
    + string.digits
    + string.punctuation.replace("`", "")
    + ACCENTED
    + ACCENTED.upper()
    + SYMBOLS
)
# Class 0 is the CTC blank.
ALPHABET = "\0" + LINE_END + UNREADABLE + PRINTABLE
CLASS_OF = {character: index for index, character in enumerate(ALPHABET)}

# What a printer may have set for a character.
VARIANTS = {
    "-": "–−–−—", "'": "’‘", '"': "“”„", "•": "●■◆▪►□○", "°": "º˚", "µ": "μ", "~": "∼～˜", "≤": "≦", "≥": "≧",
    "φ": "ϕΦ", "θ": "Θ", "*": "∗", "ş": "ș", "ţ": "ț",
}  # fmt: skip
FOLDING = str.maketrans(
    {variant: plain for plain, variants in VARIANTS.items() for variant in variants if variant != "—"}
    | {"\u2126": "Ω", "∆": "Δ", "℃": "°C", "…": "...", "ﬁ": "fi", "ﬂ": "fl", "\xad": "-", "‐": "-"}
)


def writable(text: str) -> bool:
    return all(character in CLASS_OF for character in text)
