"""Turn what a student types, with its words and its many signs, into what the parser reads."""

import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—―−⁃˗➖⸺⸻─־", "-")
    | dict.fromkeys("*·⋅∙•∗✕✖⨯", "×")
    | dict.fromkeys("⁄∕\\", "/")
    | dict.fromkeys("~≃≅", "≈")
    | dict(zip("[]{}٪∶➕➗", "()()%:+÷", strict=True))
)
_DIGITS = "(?:[0-9]+|one|two|three|four|five|six|שתי|שלוש|ארבע)"
# It says how the number was rounded, and its own digits are no part of the answer.
_ROUNDING_NOTE = re.compile(
    rf"""(?:,?[ ]\(?|\()(?:(?:rounded|correct)[ ])?(?:to[ ])?(?:
      {_DIGITS}[ ]?(?:s\.?[ ]?f|d\.?[ ]?p|sig(?:nificant|\.)?[ ]?(?:fig(?:ure)?|digit)s?
        |decimal(?:[ ]place)?s?)\.?
    | (?:the[ ])?nearest[ ](?:whole[ ])?(?:%|per[ ]?cent|number|tenth|hundredth|thousandth)
    | (?:(?:מעוגל|בעיגול|בדיוק[ ]של|עד)[ ])?(?:[לב]-?)?{_DIGITS}[ ]ספרות
        (?:[ ](?:אחרי[ ]הנקודה|לאחר[ ]הנקודה|משמעותיות))?
    | rounded | exactly | approx(?:imately|\.)? | מעוגל | בקירוב | בערך | בדיוק
    )\)?(?=\.?$|[ ]?[=≈])""",
    re.VERBOSE,
)
_COUNTED = (
    "points?|cards?|games?|ways?|deals?|trials?|hands?|pairs?|outcomes?|students?|people|times$"
    "|נקודות|קלפים|משחקים|אפשרויות|דרכים|חלוקות|ניסויים|זוגות|תוצאות|תלמידים|אנשים|פעמים"
)
_WORDS = {
    "=": "(?:or|או)(?= [0-9.%])|is|it['’]?s|equals|שווה(?: ל-?)?|היא|הוא",
    # Not in "the chance of two is 1/6" or "25% chance of a 7", where a number follows that is
    # not the answer.
    " ": "(?:^|(?<== ))(?:an? |יש )?(?:(?:chance|probability) of|(?:סיכוי|הסתברות) של)(?=[^=≈]*$)"
    "|(?:chances?|probability|סיכוי|סיכויים|הסתברות)(?! of| של| ל)|likely|of the time"
    "|מהמקרים|מהפעמים|i think|i guess|exactly|לדעתי|בדיוק|^יש|an?(?= [0-9.])",
    "√": "sqrt|(?:square )?root(?: of)?|שורש(?: של)?",
    "/": "out of(?: every)?|in(?: every)?|over|divided by|חלקי|לחלק ל-?"
    "|(?:(?<=^1 )|(?<=[=≈ ]1 ))ל-?(?= ?[0-9])",
    "of": "של|(?<=[0-9%)] )מ-",
    "": f"(?<=[0-9] )(?:{_COUNTED})|(?<=[0-9%])-?ish",
    "×": "times|כפול|(?<!^0)x",  # but 0x10 is no product
    "+": "plus|ועוד|פלוס",
    "-": "minus|negative|פחות|מינוס",
    "%": "per ?cent|pct|אחוזים|אחוז",
    "^2": "squared|בריבוע",
    "^": "to the power of|בחזקת",
    "c": "choose|ncr|binomial|comb|מעל",
    "p": "npr",
    "≈": r"about|around|roughly|maybe|approximately|approx\.?|בערך|בקירוב|בסביבות|אולי|כ-",
}
_SPELLED = [
    (sign, re.compile(rf"(?<![a-zא-ת])(?:{words})(?![a-zא-ת])")) for sign, words in _WORDS.items()
]
_RAISED = re.compile("⁻?[⁰¹²³⁴-⁹]++(?![CcPp][₀-₉])")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_BARRED = re.compile("(?:[0-9][\u0304\u0305])+|[0-9]\u0307(?:[0-9]*\u0307)?")
_SPACED_DECIMALS = re.compile(r"[.,][0-9]{3}(?: [0-9]{3})*(?: [0-9]{1,4})(?![0-9/,cp]|\.[0-9])")
_SPACED_THOUSANDS = re.compile(
    r"(?<![0-9.^cp])(?<![0-9],)[1-9][0-9]{0,2}(?:[ '’][0-9]{3})+(?![0-9])"
)
# In 1 128/1 326 the space under the bar shows that the one above it parts thousands too.
_MIXED = re.compile(r"(?<![0-9.,/^cp])([0-9]+) ([1-9][0-9]*)/([0-9]+)(?![0-9.,cp]| [0-9]{3})")


def visible(text: str) -> str:
    """Without direction marks, control codes and doubled spaces."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cf", "Cc", "Cs"))
    return " ".join("".join(kept).split())


def in_plain_signs(text: str) -> str:
    # Unicode's normal form would run these into the digit before them: 1½ as 11/2, and 3² as 32.
    text = _RAISED.sub(r"^\g<0> ", _VULGAR.sub(r" \g<0> ", visible(text)))
    text = re.sub(r"([⁰¹²³⁴-⁹]) (?=[0-9])", r"\1×", text)
    text = unicodedata.normalize("NFKC", text).casefold().replace("**", "^").translate(_SIGNS)
    text = visible(text).replace("\ufe0f", "").rstrip("? ")
    if re.search("[a-zא-ת]", text):
        text = _without_words(text)
    text = _BARRED.sub(lambda found: "{" + re.sub("[^0-9]", "", found[0]) + "}", text)
    text = re.sub(r"(?<!\.)\.$", "", re.sub(r"\.{2,}", "...", text).strip())
    if not re.search("[0-9][ '’][0-9]", text):
        return text.strip()
    text = _MIXED.sub(_mixed_number, _SPACED_DECIMALS.sub(_closed_up, text))
    return _SPACED_THOUSANDS.sub(_closed_up, text).strip()


def _without_words(text: str) -> str:
    text = _ROUNDING_NOTE.sub(" ≈", text)
    text = re.sub(r"(/[0-9]+)(?:st|nd|rd|th)s?(?![a-z])", r"\1", text)
    text = re.sub(r"(?<=[a-zא-ת]) ?:", "=", text)
    for sign, words in _SPELLED:
        text = words.sub(sign, text)
    return " ".join(text.split())


def _closed_up(found: re.Match[str]) -> str:
    return re.sub("[ '’]", "", found[0])


def _mixed_number(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else found[0]
