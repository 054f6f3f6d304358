"""Numbers in English or Hebrew words, such as `two thirds` or `עשרים וחמישה`, put into digits."""

import re
from collections.abc import Iterable
from fractions import Fraction


def _numbered(spellings: str, values: Iterable[int]) -> dict[str, int]:
    """Commas part the numbers, and spaces part the spellings of one number."""
    pairs = zip(spellings.split(","), values, strict=True)
    return {word: value for words, value in pairs for word in words.split()}


_UNITS = _numbered(
    "one אחד אחת, two שניים שנים שתיים שתים שני שתי, three שלוש שלושה שלושת,"
    "four ארבע ארבעה ארבעת, five חמש חמישה חמשה חמשת, six שש שישה ששה ששת,"
    "seven שבע שבעה שבעת, eight שמונה שמונת, nine תשע תשעה תשעת",
    range(1, 10),
)
_TENS = _numbered(
    "twenty עשרים, thirty שלושים, forty fourty ארבעים, fifty חמישים פיפטי, sixty שישים ששים,"
    "seventy שבעים, eighty שמונים, ninety תשעים",
    range(20, 100, 10),
)
_OTHERS = _numbered(
    "zero nought אפס, ten עשר עשרה עשרת, eleven, twelve, thirteen, fourteen, fifteen, sixteen,"
    "seventeen, eighteen, nineteen",
    (0, *range(10, 20)),
)
_SCALES = _numbered(
    "hundred מאה מאות, thousand אלף אלפים, million מיליון מליון", (10**2, 10**3, 10**6)
)
_PARTS = _numbered(
    "half halves חצי מחצית חצאים, third שליש שלישים שלישי, quarter fourth רבע רבעים רבעי,"
    "fifth חמישית חמישיות, sixth שישית ששית שישיות, seventh שביעית שביעיות,"
    "eighth שמינית שמיניות, ninth תשיעית תשיעיות, tenth עשירית עשיריות, eleventh, twelfth,"
    "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth,"
    "twentieth, hundredth מאית מאיות, thousandth אלפית אלפיות",
    (*range(2, 21), 100, 1_000),
)


def _any(*tables: Iterable[str]) -> str:
    words = "|".join(word for table in tables for word in table)
    return f"(?:{words})(?![a-zא-ת])"


_START = "(?<![a-zא-ת])"
_AND = "(?:and |ו-?)"
_WORD = _any(_UNITS, _TENS, _OTHERS, _SCALES, _PARTS)
_PREFIX = re.compile(f"{_START}([וכלמ])(?={_WORD})")
_BELOW_100 = re.compile(
    rf"{_START}(?:({_any(_TENS)})(?:(?:[ -]| ו-)({_any(_UNITS)}))?"
    rf"|({_any(_UNITS)})(?:[ -]({_any(['עשר', 'עשרה'])}))?|({_any(_OTHERS)}))"
)
_POINT = re.compile(r"(?:([0-9]+) |^)(?:point|נקודה)((?: [0-9]+)+)")
_SCALED = {
    scale: re.compile(
        rf"(?:([0-9]+(?:\.[0-9]+)?) |{_START}a )?{_START}"
        rf"{_any(word for word, value in _SCALES.items() if value == scale)}"
        rf"(?: {_AND}?([0-9]{{1,{len(str(scale)) - 1}}})(?![0-9.]))?"
    )
    for scale in sorted(set(_SCALES.values()))
}
# "One twenty fifth" is left unread, since it would otherwise be twenty fifths.
_FRACTION = re.compile(
    rf"(?<![0-9.])(?<![0-9][ -])(?:([0-9]+) {_AND})?(?:([0-9]+)[ -]|{_START}an? )?"
    rf"{_START}({'|'.join(_PARTS)})s?(?![a-zא-ת])(?: an?(?= %))?"
)


def in_digits(text: str) -> str:
    """`text` is in lower case. Words that are no numbers stay as they are."""
    text = text.replace("מאתיים", "שתי מאות").replace("אלפיים", "שני אלפים")
    text = _BELOW_100.sub(_below_100, _PREFIX.sub(r"\1-", text))
    text = _POINT.sub(lambda found: f"{found[1] or 0}.{found[2].replace(' ', '')}", text)
    for scale, pattern in _SCALED.items():
        while found := pattern.search(text):
            number = Fraction(found[1] or 1) * scale + int(found[2] or 0)
            text = f"{text[: found.start()]}{number}{text[found.end() :]}"
    return _FRACTION.sub(_fraction, text)


def _below_100(found: re.Match[str]) -> str:
    words = filter(None, found.groups())
    return str(sum(_UNITS.get(word) or _TENS.get(word) or _OTHERS[word] for word in words))


def _fraction(found: re.Match[str]) -> str:
    whole, top, part = found.groups()
    return f"({whole + '+' if whole else ''}{top or 1}/{_PARTS[part]})"
