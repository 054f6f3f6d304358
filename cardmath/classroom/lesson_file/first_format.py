"""Rewrite a stored lesson of the first release, which was read line by line, as plain Markdown.

That release knew no comments, code, mathematics, parts or nesting, so their signs are only text.
"""

import re

from cardmath.classroom.lesson_file.keys import HEADINGS, KEYS, later_keys
from cardmath.classroom.lesson_file.keywords import keyword

_SIGNS = re.compile(r"(?<!\\)\$|(?<=%)%")
_UNREAD = re.compile(r"<!--|-->|^(```+|~~~+).*|^[-*_= ]{3,}$")
_BULLET = re.compile("[-*+•–] ")
_OPTION_OR_ROW = re.compile(r"\[ ?[xX✓]? ?\]|\|")


def migrated(source: str) -> str:
    lines, kind, last_key = [""], "top", ""
    for line in source.expandtabs(4).splitlines():
        text = _SIGNS.sub(r"\\\g<0>", _UNREAD.sub("", line.strip())).strip()
        text = text.replace("\\{", "&#92;{")
        is_bullet = bool(_BULLET.match(text))
        words = text[2:] if is_bullet else text
        keys = set(KEYS[kind]).difference(later_keys(kind))
        key = keyword(words.partition(":")[0], keys) if ":" in words else None
        is_indented = is_bullet and line.startswith(" ")
        if re.match("##?(?!#)", text):
            kind, last_key = keyword(text.strip("# ").partition(":")[0], HEADINGS) or "top", ""
            lines.append(text)
        elif key or _OPTION_OR_ROW.match(words) or (is_bullet and kind == "labels"):
            last_key = key or ("" if words.startswith("|") else "option")
            lines.append(text)
        elif is_indented and "tree" in keys:  # a branch
            lines.append(" " * (len(line) - len(line.lstrip())) + text)
        elif last_key and text and not is_bullet:
            lines[-1] += f" {text}"
        else:
            lines += [""] if last_key else []
            # With its colon as an entity, a line of prose cannot pass for an item.
            lines.append(re.sub("^([^:`{]*):", r"\1&#58;", text) if "data:" not in text else text)
            last_key = ""
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).lstrip()
