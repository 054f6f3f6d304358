"""Cut a text into words that know their place, so that a refusal can point at one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate

from cardmath.errors import CardmathError, WordingError
from cardmath.language import quoted, say

LONGEST_FIELD, MOST_WORDS = 10_000, 80
# Hebrew's vowel points, and the unseen marks that copying brings along.
_UNSEEN = re.compile(
    "[\u0591-\u05bd\u05bf-\u05c7\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
# A bar over a letter means "not", as a prime after it does.
_PLAIN = str.maketrans("’′׳\u0304\u0305“”„״−–—־⁄∶", "'" * 5 + '"' * 4 + "----/:")
_WORD = re.compile(
    r"""(?<!\w)"[^"]+"(?!\w)                            # a name in quotes
    | \d+(?:st|nd|rd|th|'?s)\b | \d+(?:[.,]\d+)* | (?<![\w.])\.\d+
    | [א-ת]+(?:['"][א-ת]+)*'? | [^\W\d_ᶜ][^\Wᶜ]*(?:'[a-z]+)?
    | [<>=!]= | \.\.\.? | -> | \^c\b | \t | \S""",
    re.VERBOSE | re.IGNORECASE,
)
# In "non-smoker", "8-sided" and "ו-2" the hyphen joins, and in "10-n" it subtracts.
_JOINING = re.compile(r"(?<=[א-ת])-(?=\w)|(?<=\w)-(?=[^\W\d]{2})|(?<=[^\W\d]{2})-(?=[^\W\d])")


@dataclass(frozen=True)
class Word:
    """It stands at `start` in the `row` of text, and is word number `place` of line `line`."""

    text: str
    row: str
    start: int
    line: int
    place: int
    is_prefix: bool = False  # Hebrew joins "and", "the" and "in" to the next word

    @property
    def key(self) -> str:
        return self.text.casefold()

    @property
    def is_quoted(self) -> bool:
        return len(self.text) > 2 and self.text[0] == self.text[-1] == '"'

    @property
    def is_a_sign(self) -> bool:
        return unicodedata.category(self.text[0])[0] in "PC" or self.text[0] in "<>=+×÷|~¬∩∪≤≥≠^"

    def cut(self, letters: int) -> list["Word"]:
        """Its first letters as a prefix each, and then the rest of it."""
        prefixes = [replace(self, text=letter, is_prefix=True) for letter in self.text[:letters]]
        return [*prefixes, replace(self, text=self.text[letters:], start=self.start + letters)]


def lines_of(text: object) -> list[list[Word]]:
    """The words of each line that has any."""
    if not isinstance(text, str) or len(text) > LONGEST_FIELD:
        raise WordingError(say("notation.not_text", value=quoted(text), most=f"{LONGEST_FIELD:,}"))
    letters = _UNSEEN.sub("", unicodedata.normalize("NFD", text)).translate(_PLAIN)
    rows = unicodedata.normalize("NFC", letters).splitlines()
    lines = (list(_words_in(row.strip(), line)) for line, row in enumerate(rows, 1))
    return [words for words in lines if words]


def words_of(text: object) -> list[Word]:
    return [word for line in lines_of(text) for word in line]


def _words_in(row: str, line: int) -> Iterator[Word]:
    for found in _WORD.finditer(_JOINING.sub(" ", row)):
        start, end = found.span()
        is_prefix = len(found[0]) == 1 and "א" <= found[0] <= "ת" and row[end : end + 1] == "-"
        place = len(row[: start + 1].split())
        yield Word(row[start:end], row, start, line, place, is_prefix)


def as_typed(words: Sequence[Word]) -> str:
    """All that was typed from the first of these words to the last."""
    first, last = words[0], words[-1]
    end = last.start + len(last.text) if last.line == first.line else None
    return " ".join(first.row[first.start : end].split())


def refusal(key: str, words: Sequence[Word], **values: object) -> WordingError:
    """The message `notation.KEY`, in which `{words}` quotes the words that it is about."""
    error = WordingError(say(f"notation.{key}", words=quoted(as_typed(words)), **values))
    error.line, error.word = words[0].line, words[0].place
    return error


def check_length(words: Sequence[Word]) -> None:
    """Of one question or one fact. The work of reading it grows quickly with its length."""
    if len(words) > MOST_WORDS:
        raise refusal("too_long", words)


def placed(cause: CardmathError, field: str, text: str = "") -> WordingError:
    """The refusal, saying which field it is about and where in that field's `text`."""
    error = cause if isinstance(cause, WordingError) else WordingError(cause)
    if not error.field:
        places = [say(f"notation.fields.{field}")]
        if error.line and "\n" in text.strip():
            places.append(say("notation.line", line=error.line))
        if error.word:
            places.append(say("notation.word", word=error.word))
        error.field, error.args = field, (say("notation.at", place=", ".join(places), cause=cause),)
    return error


@contextmanager
def in_field(field: str, text: str = "") -> Iterator[None]:
    try:
        yield
    except CardmathError as cause:
        raise placed(cause, field, text) from None


def with_commas_apart(words: Sequence[Word]) -> list[Word]:
    """For "1,2,3" as a list, and not as a number."""
    return [
        replace(word, text=part[0], start=word.start + part.start())
        for word in words
        for part in re.finditer(",|[^,]+" if word.text[0].isdigit() else ".+", word.text)
    ]


def without_wrapping(words: Sequence[Word]) -> Sequence[Word]:
    """What stands inside P(...) or n(...), and before a closing full stop or question mark."""
    while len(words) > 1 and words[-1].text in (".", "?"):
        words = words[:-1]
    keys = [word.key for word in words]
    if len(keys) < 4 or keys[0] not in ("p", "pr", "n") or keys[1] != "(":
        return words
    depths = accumulate((key == "(") - (key == ")") for key in keys[1:-1])
    return words[2:-1] if keys[-1] == ")" and min(depths) > 0 else words
