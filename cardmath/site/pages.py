"""Write the pages that need no Jupyter: plain HTML, with boxes that a Web Worker brings to life."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from html import escape
from pathlib import Path
from string import Template

from cardmath.activity.lesson.parts.ends import FURTHER
from cardmath.activity.lesson.place import PLACE
from cardmath.activity.messages import Scene
from cardmath.activity.pages import Plan, open_views
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course.shipped import EDITED
from cardmath.language import direction, say, section, speaking
from cardmath.launch.layout import Piece
from cardmath.launch.notebooks import visible_files
from cardmath.page_files import page_files
from cardmath.site import runtime
from cardmath.site.addresses import TEACHER, file_address, in_a_script, notebook_address
from cardmath.site.contents import Page
from cardmath.site.outline import Outline
from cardmath.site.runtime import BROWSER, STATIC, Runtime
from cardmath.site.worker.session import EARLY_STAMP

SERVICE_WORKER = "offline.js"
REDIRECT = '<!doctype html><meta http-equiv="refresh" content="0; url={address}">'
IN_THE_WORKER = ("worker.js", "runtime.js")
# A page that was never opened may need these archives to start with no network.
READS_PROBLEMS, READS_LATEX = ("lark-",), (f"{runtime.TYPESETS}-", "stdlib_rest-")


def write_pages(site: Path, pages: Sequence[Page], python: Runtime) -> None:
    scripts = _app_files()
    app = f"{STATIC}/{runtime.write_folder(site / STATIC, 'app', scripts)}"
    (site / SERVICE_WORKER).write_bytes((BROWSER / "app" / SERVICE_WORKER).read_bytes())
    current = sorted(f"{STATIC}/{path.name}" for path in (site / STATIC).iterdir())
    has_own = EDITED or any(page.outline.plan.source for page in pages if page.outline)
    needed = (f"{runtime.HELP}-", *READS_PROBLEMS, *(READS_LATEX if has_own else ()))
    ahead = sorted({archive for archive in python.on_demand.values() if archive.startswith(needed)})
    start = [*(f"{app}/{n}" for n in scripts), *(f"{STATIC}/{n}" for n in (*python.sizes, *ahead))]
    offline = {"edition": runtime.digest(f"{current} {pages}".encode()), "current": current}
    modules = [name for name in scripts if name.endswith(".js") and name not in IN_THE_WORKER]
    for page in pages:
        if page.outline:
            is_game = page.outline.plan.kind in ("table", "calculator")
            its = python.without_course() if is_game else python
            notes = (
                [file_address(runtime.teachers_archive()[0], page.private)] if page.private else []
            )
            details = {
                "runtime": asdict(
                    replace(its, archives=[*its.archives, *(f"../{n}" for n in notes)])
                ),
                "offline": offline | {"start": start + notes, "pages": _neighbours(page, pages)},
            }
            with speaking(page.outline.plan.language):
                html = _page(page, page.outline, app, modules, details)
        else:  # a link may still lead here from when it had a page
            html = REDIRECT.format(address=escape(_root(page) + page.address))
        (site / page.file).parent.mkdir(parents=True, exist_ok=True)
        (site / page.file).write_text(html, encoding="utf-8")


def _root(page: Page) -> str:
    return "../" * page.file.count("/")


def _app_files() -> dict[str, bytes]:
    """The site's own scripts, and in page/ those that draw a scene, as in a notebook."""
    shared = {f"page/{name}": text.encode() for name, text in page_files().items()}
    own = {name: path.read_bytes() for name, path in visible_files(BROWSER / "app", "*.js").items()}
    del own[SERVICE_WORKER]
    styles = shared.pop("page/page.css") + (BROWSER / "page.css").read_bytes()
    return own | shared | {"site.css": styles}


def _neighbours(page: Page, pages: Sequence[Page]) -> list[str]:
    """What a student can reach with no network after a visit to this page."""
    others = (other for other in pages if other.outline and other.language == page.language)
    return ["index.html", *(o.address for o in others if not o.path.startswith(TEACHER))]


def _page(
    page: Page,
    outline: Outline,
    app: str,
    modules: Sequence[str],
    details: Mapping[str, object],
) -> str:
    root = _root(page)
    code = f"{root}{notebook_address(page.path, page.private)}&code"

    def html_of(part: Piece) -> str:
        if part.kind == "prose":
            return f'<div class="cm-prose">{part.source}</div>'
        if part.kind == "box":
            return f'<div class="cm-place">{_waiting()}</div>'
        return (
            f'<div class="cm-source"><pre dir="ltr" tabindex="0">{escape(part.source)}</pre>'
            f'<a href="{escape(code)}">{escape(say("site.page.run_code"))}</a></div>'
        )

    plan, content = outline.plan, "\n".join(map(html_of, outline.pieces))
    if plan.kind == "lesson":
        plan = replace(plan, parts=[PLACE, *plan.parts])  # first, so that no slow box holds it up
        content = _as_steps(outline.pieces, html_of)
    heading = "" if "<h1" in content else f'<h1 class="cm-unseen">{escape(page.title)}</h1>'
    own = {"root": root, "plan": asdict(plan), "early": _early(plan)}
    words = {"words": section("site.page"), "box_words": section("page")}
    return Template((BROWSER / "page.html").read_text(encoding="utf-8")).substitute(
        {name: escape(text) for name, text in section("site.page").items()},
        language=plan.language,
        kind=plan.kind,
        direction=direction(),
        title=escape(page.title),
        root=root,
        app=root + app,
        code=escape(code),
        preloads="\n".join(f'<link rel="modulepreload" href="{root}{app}/{m}">' for m in modules),
        content=heading + content,
        details=in_a_script(json.dumps({**details, **own, **words}, ensure_ascii=False)),
    )


def _as_steps(pieces: Sequence[Piece], html_of: Callable[[Piece], str]) -> str:
    """A lesson's title, and a section for each box with whatever leads up to it."""
    sections, leading = {}, ""
    for piece in pieces:
        leading += html_of(piece)
        if piece.kind == "box":
            sections[piece.source], leading = leading, ""
    if leading:
        sections[FURTHER] = leading
    content = "\n".join(
        f'<section data-part="{escape(part)}" hidden>{html}</section>'
        for part, html in sections.items()
    )
    for heading in (*section("notebook.heading").values(), say("lesson.reading.further")):
        content = content.replace(f"<h2>{escape(heading)}</h2>", "", 1)  # a step has its own title
    title = "".join(re.findall("(?s)<h1.*?</h1>", content)[:1])
    return f'{title}<div id="cm-steps">{_waiting()}{content.replace(title, "", 1)}</div>'


def _waiting() -> str:
    return f'<p class="cm-unopened">{escape(say("site.page.waiting"))}</p>'


def _early(plan: Plan) -> Scene | None:
    """The first box as a newcomer sees it, and a lesson's steps, to use before Python has loaded.

    `work` names the file that tells whether a student is a newcomer to a lesson.
    """
    if plan.kind not in ("table", "lesson"):
        return None
    store = MemoryStore()
    views = open_views(plan, store, 0)
    views[0].activity.keep()
    early: Scene = {"work": next(iter(store.find(".cardmath/*/work.json")), None)}
    for name, view in zip(["place", "scene"][-len(views) :], views, strict=False):
        scene = view.activity.scene(view.viewer) | {"is_early": True, "version": 0}
        early[name] = scene | {"stamp": EARLY_STAMP} if "stamp" in scene else scene
    return early
