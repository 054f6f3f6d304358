"""Let a command write to a pipe or a console that lacks some of its characters."""

import codecs
import io
import sys
import unicodedata

PLAIN = {"✓": "+", "◐": "~", "✗": "x", "⚠": "!", "−": "-", "×": "x", "…": "...", "·": "|", "־": "-"}


def fit_output(sample: str) -> None:
    """A stream that cannot even take `sample`, a word of the language, is switched to UTF-8."""
    codecs.register_error("cardmath", _in_plain_signs)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_fit = bool(sample.encode(stream.encoding, "ignore"))
            stream.reconfigure(encoding=stream.encoding if is_fit else "utf-8", errors="cardmath")


def _in_plain_signs(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Cf", "Mn"):  # direction marks and accents
        return ""
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return PLAIN.get(character, bare or "?")
