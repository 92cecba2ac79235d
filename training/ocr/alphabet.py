"""The characters that the recogniser can write, and the look-alikes that it writes as one of them."""

from recogniser_format import OUTPUT_ALPHABET

# UNREADABLE stands for a word in another script, or for one that is upside down.
BLANK, UNREADABLE, PRINTABLE = OUTPUT_ALPHABET[0], OUTPUT_ALPHABET[1], OUTPUT_ALPHABET[2:]
ACCENTED = PRINTABLE[PRINTABLE.index("à") : PRINTABLE.index("À")]
# Separates the lines that share a strip. Only training has this class.
LINE_END = "\n"

ALPHABET = BLANK + LINE_END + UNREADABLE + PRINTABLE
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
