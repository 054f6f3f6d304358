"""The site's first page: plain links, with a column for each language."""

from collections.abc import Sequence
from html import escape
from string import Template

from cardmath.games import GAMES
from cardmath.language import LANGUAGES, direction, language as current_language, say, speaking
from cardmath.site.addresses import TEACHER
from cardmath.site.contents import Page
from cardmath.site.runtime import BROWSER

FANS = {"cambio": ("7♣", "K♥", "?"), "five_alive": ("5", "0", "21")}


def landing_page(pages: Sequence[Page]) -> str:
    """The column in the language of the build comes first. See also the page's own script."""
    first = current_language()
    pages = [page for page in pages if not page.path.startswith(TEACHER)]
    columns = []
    for language in sorted(LANGUAGES, key=lambda code: code != first):
        with speaking(language):
            columns.append(_column(language, pages))
    template = Template((BROWSER / "landing.html").read_text(encoding="utf-8"))
    return template.substitute(columns="\n".join(columns), language=first)


def _column(language: str, pages: Sequence[Page]) -> str:
    mine = [page for page in pages if page.language == language]

    def under(folder: str) -> list[Page]:
        return [page for page in mine if page.path.startswith(folder) and not page.is_own]

    listed = [*under("tables/"), *under("lessons/"), *under("problems/")]
    groups = {
        "own": [page for page in pages if page.is_own],
        "lessons": under("lessons/"),
        "problems": under("problems/"),
        "real_cards": [page for page in under("tables/") if "calculator" in page.path],
        "explore": sorted((p for p in under("") if p not in listed), key=_start_first),
    }
    games = "".join(_game(game, mine) for game in GAMES)
    lists = "".join(_list(name, group) for name, group in groups.items() if group)
    return (
        f'<section id="{language}" lang="{language}" dir="{direction()}">'
        f"<h2>{say('site.landing.title')}</h2>"
        f'<div class="games">{games}</div>{lists}<p class="fine">{say("site.landing.note")}</p>'
        "</section>"
    )


def _start_first(page: Page) -> tuple[bool, bool]:
    return "/" in page.path, not page.path.startswith("play/")


def _game(game: str, pages: Sequence[Page]) -> str:
    table = next(p for p in pages if p.path == f"tables/{p.language}/{game}.ipynb")
    cards = "".join(f"<i>{card}</i>" for card in FANS[game])
    return (
        f'<a data-game="{game}" href="{table.address}">'
        f'<span class="fan" aria-hidden="true">{cards}</span><b>{say(f"site.landing.{game}")}</b>'
        f"<span>{say(f'site.landing.{game}_about')}</span></a>"
    )


def _list(name: str, pages: Sequence[Page]) -> str:
    links = "".join(
        f'<li><a href="{page.address}"><bdi>{escape(page.title)}</bdi></a></li>' for page in pages
    )
    return f"<h3>{say(f'site.landing.{name}')}</h3><ul>{links}</ul>"
