"""Invents the text of a line, with marks for subscripts, superscripts, small print, circled codes, leaders and emblems."""

import random
import re
import string
from random import choice, randint
from random import random as chance

from alphabet import ACCENTED, PRINTABLE, writable

SUB, SUPER, CIRCLED, PLAIN, LEADER, SMALL, EMBLEM = "\x01\x02\x03\x04\x05\x06\x07"

UNMARKED = dict.fromkeys(range(1, 8))


def listed(text: str) -> list[str]:
    return re.split(r"[|\n]", text.strip())


UNITS = """
V V V V mV kV Vdc Volts VDC A A mA mA µA µA nA pA Adc mAdc Amps W W W mW mW mW kW Watts Watt °C °C °C °C/W °C/W K/W K/mW
mW/°C W/°C %/°C mV/°C mV/K ppm/°C Ω Ω mΩ kΩ MΩ Ohms pF nF µF µH nH ns µs ms s sec Hz kHz MHz GHz dB % g g mg grams gram
oz mm cm nm µm inch mcd mW/sr mJ nC V/µs K °F
""".split()
SYMBOLS = """
V_CEO V_CBO V_EBO V_CES V_CE(sat) V_BE(on) V_(BR)CEO BV_CEO V_RRM V_RWM V_RMS V_DC V_R V_F V_FM V_Z V_DS V_DSS V_GS
V_GS(th) V_CC V_DD V_IN V_OUT V_BR V_WM I_C I_B I_F I_R I_O I_D I_Z I_ZT I_ZK I_ZM I_FSM I_F(AV) I_CBO I_CM I_PP P_D P_d
P_tot P_TOT P_C P_PPM P_M(AV) P_V T_J T_j T_A T_a T_C T_L T_amb T_stg T_STG T_opr T_S T_sol R_θJA R_θJC R_θJL R_thJA
R_thJC R_th(j-a) R_thj-a θ_JA θ_JC R_DS(on) R_L Z_ZT Z_ZK r_z h_FE h_fe f_T C_J C_T C_ob C_iss t_rr t_p t_r t_f Q_g λ_p
Δ_λ φ_e α_VZ ΔV_Z
""".split()
OFFICES = """
US US US EP EP WO WO DE FR GB JP CH IT SI CN KR AT CA ES NL SE AU FI DK BE IL IN IE IS LI LU LT LV PL CZ HU RO TW RU BR
""".split()
MONTHS = """
January February March April May June July August September October November December Jan. Feb. Mar. Apr. Jun. Jul. Aug.
Sep. Sept. Oct. Nov. Dec. Januar Februar März Mai Juni Juli Oktober Dezember janvier février mars avril juin juillet
août décembre JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC
""".split()
# In a pattern # is a digit, @ a capital, & an office, and ? makes the character before it optional.
PATENT_CODES = listed("""
#,###,### @#|#,###,###|& #,###,### B#|& 20##/0###### A1|& # ### ### @#|& ##/##### A#|& 20##/###### A#|PCT/&20##/######
PCT/&##/#####|##/###,###|###,###|########.#|& #######|&#######@#?|(&)|[&/&]|&, &, &, &,|& & & & & &|@##@ ##?/###?
@##@ ##?/##;|@##@ ###?/##, ##?/##|@ ## @ ##?/##|###/###?.#?#|###/##; ###/###|#?#/19##|Bulletin 20##/##|##/###,### P
## ### ###.#|20##-######|(20##.01)|D###,### S|Re. ##,###|P-#########|MI20##@######|&-####|(##?#?)|(##, ##)|Fig. #
FIG. ##?@?
""")
PART_CODES = listed("""
1N####@?@?|1N###@?|2N####@?|2S@####?|BZ@##?-?@#V#|BZ@##@##?#?|B@###@?|BA@##@?|MM@@####@?T1G?|@@@?####@?
@@?#@?##@?@?-?#?#?|@@@#.#@?|@@#@##@#@?|1.5KE##@?|P6KE##?#@|@@###-##|SO@-###?|SOT##|DO-##|DO-2##A@|TO-##|TO-2##@?@?
SC-##|LL-?##|SM@|D2?PAK|@?@FN#?#|SO-?#|MIL-STD-###@?|UL ?94V-0|J-STD-0##|IEC 6####-#|IRF@?###@?|LM###@?|@L###
DS##### Rev. @?#-#|#/#|1/#W|0#0#
""")
TILL_CODES = listed("""
##:##:##|#?#:## @M|RM ?#?#.##|$#?#.##|€ ?#?#,##|£#?#.##|#,###.##|#.###,##|#'###.##|# x #?#.##|(######-@)|#############
0#-#### ####|No. ##?,|#?#.## @@?|GST @ #%|#?#.00|0.00|TOTAL ?: #?#.##|CASH|QTY|#*###|** @@@@ **|(#%)|@######### #
""")
FIRMS = listed("""
Inc.|Inc.|Corp.|Co., Ltd.|Ltd.|LLC|LLP|L.L.P.|P.C.|GmbH|GmbH & Co. KG|AG|S.p.A.|S.r.l.|S.A.|S.A.S.|S.L.|B.V.|N.V.
d.o.o.|A/S|Oy|K.K.|et al.|Jr.|II|III|Ill.|Calif.|N.Y.|Dipl.-Ing.|Dr.|Int. Cl.|U.S. Cl.
""")
INID = """
10 11 12 19 21 22 24 25 26 30 31 32 33 43 45 46 51 52 54 56 57 58 60 62 63 65 71 72 73 74 75 76 81 84 86 87 96 97
""".split()


def digits(count: int) -> str:
    return "".join(random.choices(string.digits, k=count))


def code(patterns: list[str]) -> str:
    pattern = re.sub(r"(.)\?", lambda found: choice((found[1], "")), choice(patterns))
    draws = {"#": string.digits, "@": string.ascii_uppercase, "&": OFFICES}
    return "".join(choice(draws[c]) if c in draws else c for c in pattern)


def number() -> str:
    kind = chance()
    if kind < 0.3:
        return str(randint(0, 10 ** randint(1, 3)))
    if kind < 0.5:
        return str(randint(1, 40) * choice((5, 5, 10, 25, 100)))
    whole = (
        choice(("0", "0", str(randint(1, 9)), str(randint(1, 9)), str(randint(1, 99)), str(randint(1, 999))))
        if chance() < 0.96
        else ""
    )
    return whole + ("." if chance() < 0.88 or not whole else ",") + digits(choice((1, 1, 1, 2, 2, 3)))


def quantity() -> str:
    gap, unit = choice(("", " ")), choice(UNITS)
    kind = chance()
    if kind < 0.25:
        low = choice(("55", "65", "40", "25", number()))
        high = choice(("150", "175", "200", "125", "85", number(), number()))
        joint = choice((" to ", " to ", " to ", " TO ", "~", " ~ ", "...", " ... ", " - ", "-", "/", " bis "))
        ending = choice(("", gap + "°C", gap + unit))
        return (
            choice(("-", "-", "-", "- ", ""))
            + low
            + choice(("", "", ending))
            + joint
            + choice(("+", "+", "+ ", ""))
            + high
            + ending
        )
    value = (
        choice(("-", "-", "-", "+", "±", "± ", "≤ ", "≥", "<", "> ", "~", "φ")) if chance() < 0.2 else ""
    ) + number()
    if kind < 0.3:
        return choice(
            (
                f"{value} ({number()})",
                f"{value}±{number()}",
                f"{value} × {number()}",
                f"({value})",
                f"{value}*",
                f'{value}"',
                f"{value}°",
            )
        )
    return value if kind < 0.62 else unit if kind < 0.74 else value + gap + unit


def symbol() -> str:
    base, index = choice(SYMBOLS).split("_")
    name = base + index if chance() < 0.15 else base + SUB + index + PLAIN
    if chance() < 0.5:
        return name + choice(("", "", "", ","))
    condition = (
        name
        + choice(("=", " = ", " = ", "= ", " ≤ "))
        + choice(("25", number(), number()))
        + choice(("", " "))
        + choice(UNITS)
    )
    return choice(("{}", "{}", "{},", "({})", "@ {}", "@{}")).format(condition)


def date() -> str:
    day, month, year = randint(1, 31), randint(1, 12), randint(1940, 2035)
    mark, name = choice("../-"), choice(MONTHS)
    numeric = f"{day:02}{mark}{month:02}{mark}{year}"
    short = f"{day:02}{mark}{month:02}{mark}{year % 100:02}"
    return choice(
        (
            numeric,
            numeric,
            short,
            f"({numeric})",
            f"{name} {day}, {year}",
            f"{name} {day}, {year}",
            f"{day} {name} {year}",
            f"{day}. {name} {year}",
            f"{year}{mark}{month:02}{mark}{day:02}",
        )
    )


def inid() -> str:
    return choice(
        (
            "({})",
            "({})",
            "[{}]",
            CIRCLED + "{}" + PLAIN,
            CIRCLED + "{}" + PLAIN,
            SMALL + choice(("({})", "[{}]")) + PLAIN,
        )
    ).format(choice(INID) if chance() < 0.8 else digits(randint(1, 2)))


def scramble() -> str:
    letters = choice(
        (
            PRINTABLE[1:],
            PRINTABLE[1:94],
            string.ascii_uppercase + string.digits,
            string.ascii_lowercase + ACCENTED,
            string.ascii_uppercase,
        )
    )
    return "".join(random.choices(letters, k=randint(1, 7)))


def footnote() -> str:
    return (
        SUPER
        + choice(
            (
                "1",
                "2",
                "3",
                "5",
                "6",
                "7",
                "(1)",
                "(2)",
                "1)",
                "2)",
                "*",
                "*1",
                "*2",
                "®",
                "(2006.01)",
                "-" + digits(1),
                digits(1),
            )
        )
        + PLAIN
    )


class Texts:
    def __init__(self, sources: dict):
        self.words, self.phrases, self.names = sources["words"], sources["phrases"], sources["names"]
        self.languages = ["en"] * 16 + ["de"] * 4 + ["fr"] * 3 + ["sl", "it", "es"] + list(self.words)
        self.foreign_words = list(sources["foreign"].values())

    def prose(self, most: int = 8) -> str:
        vocabulary = self.words[choice(self.languages)]
        # Ranks drawn so that rare words come up more often than they do in print.
        words = [vocabulary[int(len(vocabulary) ** (chance() ** 0.6)) - 1] for _ in range(randint(1, most))]
        dressed = (
            "{},",
            "{},",
            "{}.",
            "{}.",
            "{}:",
            "{};",
            "({})",
            "{}-",
            '"{}"',
            "{}'s",
            "l'{}",
            "d'{}",
            "{}/",
            "{} &",
            "{}?",
            "{} -",
            "«{}»",
            "{}™",
            "© {}",
        )
        text = " ".join(choice(dressed[: choice((8, 19))]).format(word) if chance() < 0.15 else word for word in words)
        text = re.sub(r"(?<=\w[-/]) ", "", text)
        if chance() < 0.05:
            return re.sub(r"(?<=[a-zA-Z]) (?=[a-zA-Z])", "—", text.title(), count=1)
        return choice((text, text, text, text.capitalize(), text.title(), text.upper()))

    def phrase(self) -> str:
        words = choice(self.phrases).split(" ")
        text = " ".join(words[randint(0, max(0, len(words) - 6)) :])
        # Other digits, so that the network reads a number and does not recall it.
        text = re.sub(r"[1-9]", lambda _: choice("123456789"), text) if chance() < 0.6 else text
        return text.upper() if chance() < 0.08 and text.isascii() else text

    def name(self) -> str:
        name = choice(self.names) + (choice((" ", ", ")) + choice(FIRMS) if chance() < 0.15 else "")
        return choice(
            (name, name, name, name.upper(), name.upper(), re.sub(r"^\S+", lambda found: found[0].upper(), name))
        ) + choice(("", "", ",", ";", f" ({choice(OFFICES)})"))

    def foreign(self) -> str:
        """Words in another script, often among codes, numbers and names that can be read."""
        words = random.choices(choice(self.foreign_words), k=randint(2, 5))
        text = ("" if words[0] > "\u3000" and chance() < 0.7 else " ").join(words)
        text = text.upper() if chance() < 0.12 else text
        before = choice(("", "", inid() + " ", inid() + " ", self.piece() + " "))
        return before + text + choice(("", "", " " + self.piece(), ": " + self.piece(), f" ({self.name()})"))

    def piece(self) -> str:
        makers = (
            self.prose,
            self.phrase,
            self.name,
            quantity,
            symbol,
            date,
            lambda: code(PATENT_CODES),
            lambda: code(PART_CODES),
            lambda: code(TILL_CODES),
            scramble,
        )
        return random.choices(makers, (15, 14, 12, 24, 8, 4, 9, 8, 3, 4))[0]()

    def line(self) -> str:
        text = self.piece()
        if chance() < 0.04:
            text += footnote()
        while chance() < 0.36:
            text += choice((" ",) * 14 + (", ", ": ", ": ", " : ", " - ", "; ", LEADER)) + self.piece()
        opening = chance()
        if opening < 0.075:
            text = inid() + ("" if chance() < 0.3 else " " + text)
        elif opening < 0.12:
            text = choice(("• ", "• ", "•", "- ", "* ", "· ", footnote(), LEADER, EMBLEM, EMBLEM)) + text
        if chance() < 0.015:
            text += " " + choice((inid(), SMALL + self.piece().translate(UNMARKED) + PLAIN))
        if chance() < 0.012:
            text += LEADER
        return text if writable(text.translate(UNMARKED)) else self.line()
