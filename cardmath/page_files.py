"""The page's scripts and styles, for whatever serves them: a site, a room or a widget.

Serve them together from one folder, link "page.css", and import `mount` from "page.js".
"""

from importlib.util import find_spec
from pathlib import Path


def page_folder() -> Path:
    """It is found and not imported, because importing that package loads ipywidgets."""
    spec = find_spec("cardmath_widgets")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / "page"


def page_files() -> dict[str, str]:
    """The text of each file, by its path."""
    folder = page_folder()
    modules = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*.js"))
    }
    sheets = [*sorted(folder.glob("styles/*.css")), *sorted(folder.glob("games/*/*.css"))]
    games = sorted(path.parent.name for path in folder.glob("games/*/index.js"))
    return modules | {
        "page.js": _entry(games),
        "page.css": "\n".join(path.read_text(encoding="utf-8") for path in sheets),
    }


def _entry(games: list[str]) -> str:
    """A browser cannot list a folder, so the entry names every game that has a felt."""
    lines = [
        'export { mount } from "./mount.js";',
        'export { render } from "./transport/comm.js";',
        'import { addGame } from "./games/registry.js";',
    ]
    for number, game in enumerate(games):
        lines.append(f'import * as game{number} from "./games/{game}/index.js";')
        lines.append(f'addGame("{game}", game{number});')
    return "\n".join(lines) + "\n"
