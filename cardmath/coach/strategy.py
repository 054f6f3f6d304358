"""A page to print and keep beside real cards."""

import os
from collections.abc import Sequence

from cardmath import files
from cardmath.language import direction, language, listed, say
from cardmath.play.search.strategy import Section
from cardmath.present import markup, plain_text

PRINT_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 system-ui, sans-serif; max-width: 180mm; margin: auto }
table { border-collapse: collapse; font-size: 9pt !important } th { background: #eee }
td, th { border: 1px solid #999; padding: 2px 5px !important }
div { max-height: none !important; overflow: visible !important; break-inside: avoid }
"""


class StrategyCard:
    def __init__(self, title: str, sections: Sequence[Section], house_rules: Sequence[str]) -> None:
        self.title, self.sections = title, list(sections)
        self._note = say(
            "strategy.house_note" if house_rules else "strategy.note", rules=listed(house_rules)
        )
        self._language = language(), direction()
        parts = [markup.line(title, "font-size:1.5em;font-weight:bold")]
        for heading, text, header, rows in self.sections:
            parts += [markup.line(heading, "font-weight:bold;margin-top:12px"), markup.line(text)]
            parts.append(markup.table(header, rows))
        self._body = markup.panel(*parts, markup.small(self._note))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a web page that prints on one sheet."""
        head = f'<meta charset="utf-8"><title>{self.title}</title><style>{PRINT_STYLE}</style>'
        start = '<!doctype html><html lang="{}" dir="{}">'.format(*self._language)
        files.write(path, f"{start}<head>{head}</head><body>{self._body}</body></html>\n")

    def __repr__(self) -> str:
        blocks = (
            f"{s.heading}\n{s.text}\n{plain_text.text_table(s.header, s.rows)}"
            for s in self.sections
        )
        return "\n\n".join([self.title, *blocks, self._note])

    def _repr_html_(self) -> str:
        return self._body
