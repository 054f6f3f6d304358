"""Cut a text into words that know their place, so that a refusal can point at one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from cardmath.errors import CardmathError, WordingError
from cardmath.language import quoted, say

LONGEST_FIELD = 10_000
# Hebrew's vowel points, and the unseen marks that copying brings along.
_UNSEEN = re.compile(
    "[\u0591-\u05bd\u05bf-\u05c7\u00ad\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_PLAIN = str.maketrans("’′׳“”„״−–—־⁄∶", '\'\'\'""""----/:')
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
    rows = _UNSEEN.sub("", unicodedata.normalize("NFC", text)).translate(_PLAIN).splitlines()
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


@contextmanager
def in_field(field: str, text: object = "") -> Iterator[None]:
    """Make any refusal say which field it is about, and where in that field's `text`."""
    try:
        yield
    except CardmathError as cause:
        error = cause if isinstance(cause, WordingError) else WordingError(cause)
        if error.field:
            raise
        places = [say(f"notation.fields.{field}")]
        if error.line and "\n" in str(text).strip():
            places.append(say("notation.line", line=error.line))
        if error.word:
            places.append(say("notation.word", word=error.word))
        error.field = field
        error.args = (say("notation.at", place=", ".join(places), cause=cause),)
        raise error from None
