"""Turn a teacher's file, a sheet or a lesson, into text."""

import re
from contextlib import suppress
from itertools import combinations

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WINDOWS = ("cp1252", "cp1255", "cp1256")  # Western, Hebrew and Arabic
# With less than either of these, chardet's choice among them is too often wrong.
FEWEST_LETTERS, LEAST_CONFIDENCE = 12, 0.2
_LETTER = "[\u0590-\u06ff]"
_BESIDE_LATIN = re.compile(f"(?<=[A-Za-z]){_LETTER}|{_LETTER}(?=[A-Za-z])")
_ALONE = re.compile("(?<![^\0-~])[^\0-~](?![^\0-~])")


def readings(data: bytes) -> dict[str, str]:
    """The text by its encoding, likeliest first.

    There are several if the bytes cannot settle it, and none if they are not text.
    """
    import chardet

    # English words and numbers would outvote a few names. Zeros are UTF-16's, which needs them.
    words = {word: None for word in re.findall(rb"[A-Za-z\x80-\xff]+", data) if not word.isascii()}
    sample = data if b"\0" in data else b" ".join(words)
    found = chardet.detect(
        sample, include_encodings=UNICODE + WINDOWS, compat_names=False, max_bytes=len(data) + 1
    )
    best = found["encoding"]
    is_sure = sum(byte > 127 for byte in sample[:1_000]) >= FEWEST_LETTERS
    is_sure &= found["confidence"] >= LEAST_CONFIDENCE
    encodings: dict[str, str] = {}
    for encoding in (best, *WINDOWS) if best in WINDOWS else filter(None, [best]):
        with suppress(UnicodeError):
            text = data.decode(encoding)
            if encoding not in WINDOWS or not _is_garbled(text):
                encodings.setdefault(text, encoding)
        if encodings and encoding == best and is_sure:
            break
    ranked = sorted(encodings, key=_oddness)
    return {encodings[text]: text for text in ranked}


def examples(texts: dict[str, str]) -> dict[str, str]:
    """A name or two that tell several readings apart, as each encoding has them."""
    places = sorted(_first_difference(*pair) for pair in combinations(texts.values(), 2))
    return {
        encoding: ", ".join(dict.fromkeys(_around(text, at) for at in places))
        for encoding, text in texts.items()
    }


def by_example(texts: dict[str, str]) -> dict[str, str]:
    return {example: texts[encoding] for encoding, example in examples(texts).items()}


def _is_garbled(text: str) -> bool:
    """Western text, read as Hebrew or Arabic, has their letters inside its words."""
    return 2 * len(_BESIDE_LATIN.findall(text)) > len(re.findall(_LETTER, text))


def _oddness(text: str) -> int:
    """Standing alone, × is likelier than the letter that another encoding has in its place."""
    alone = "".join(_ALONE.findall(text))
    return len(re.findall(_LETTER, alone)) - len(re.findall("[×÷₪]", alone))


def _first_difference(one: str, other: str) -> int:
    return next(at for at, (a, b) in enumerate(zip(one, other, strict=True)) if a != b)


def _around(text: str, at: int) -> str:
    """The cell, or the few words, at a place."""
    edge = '[\t\r\n,;|"]'
    before, after = re.split(edge, text[max(0, at - 15) : at]), re.split(edge, text[at : at + 20])
    return (before[-1] + after[0]).strip()
