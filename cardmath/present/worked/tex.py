"""Any text, a user's included, made safe for LaTeX: in a sentence, or inside a formula."""

import re
import unicodedata

# Each of these is set in mathematics, where LaTeX and MathJax agree on it and need no package.
SIGNS = {
    "×": r"\cdot", "·": r"\cdot", "−": "-", "…": r"\cdots", "≈": r"\approx", "≥": r"\ge",
    "≤": r"\le", "≠": r"\ne", "±": r"\pm", "∈": r"\in", "∩": r"\cap", "∪": r"\cup",
    "→": r"\to", "←": r"\leftarrow", "↓": r"\downarrow", "∞": r"\infty", "√": r"\surd",
    "✓": r"\surd", "●": r"\bullet", "₋": "{}_-", "⁻": "{}^-", "|": r"\mid", "<": "<", ">": ">",
    "♠": r"\spadesuit", "♥": r"\heartsuit", "♦": r"\diamondsuit", "♣": r"\clubsuit",
    "\\": r"\backslash", "~": r"\sim", "^": r"\hat{\ }", "Σ": r"\Sigma", "Φ": r"\Phi",
}  # fmt: skip
_GREEK = "alpha beta gamma delta epsilon zeta eta theta lambda mu nu pi rho sigma tau phi chi omega"
SIGNS |= {
    letter: "\\" + name for letter, name in zip("αβγδεζηθλμνπρστφχω", _GREEK.split(), strict=True)
}
SIGNS |= {digit: f"{{}}_{n}" for n, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
SIGNS |= {digit: f"{{}}^{n}" for n, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
ESCAPED = {each: "\\" + each for each in "$%&#_{}"}
# A bracket that follows \item or \\ would be taken for an option.
_IN_TEXT = ESCAPED | {"[": "{[}", "]": "{]}", "*": "{*}", "“": "``", "”": "''", "\n": " "}
_IN_TEXT |= {sign: f"${code}$" for sign, code in SIGNS.items()} | {
    "…": r"\ldots{}",
    "×": r"$\times$",
}
_LETTER = r"[^\W\d_\u0370-\u03ff²³¹\u2070-\u2089]"
_WORDS = re.compile(rf" ?(?:{_LETTER}{{2,}}|(?![A-Za-z]){_LETTER})(?: {_LETTER}+)* ?|.", re.DOTALL)


def in_text(text: str) -> str:
    return "".join(_IN_TEXT.get(each) or _printable(each) for each in _visible(text))


def _printable(letter: str) -> str:
    """LaTeX stops at an emoji, so it gets its name."""
    is_a_picture = unicodedata.category(letter) == "So" and letter not in "°©®"
    return f"({unicodedata.name(letter, '?').lower()})" if is_a_picture else letter


def in_math(text: str) -> str:
    """Such as "P(red | X ≤ 3)". Single letters are variables, and words stay upright."""

    def piece(found: re.Match[str]) -> str:
        each = found[0]
        if each in SIGNS:
            return f" {SIGNS[each]} "
        is_text = len(each) > 1 or not each.isascii()
        return rf"\text{{{each}}}" if is_text else ESCAPED.get(each, each)

    return " ".join(_WORDS.sub(piece, _visible(text)).split())


def _visible(text: str) -> str:
    """LaTeX has no use for the marks that set the direction of text."""
    return "".join(each for each in text if unicodedata.category(each) != "Cf" and each != "\ufe0f")
