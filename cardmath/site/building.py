"""Build the site aside, then put it in place. Files that no build wrote are never touched."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardmath.errors import SaveFileError
from cardmath.language import language, listed, say
from cardmath.site import lite
from cardmath.site.contents import TEACHER, gather
from cardmath.site.landing import landing_page
from cardmath.site.pages import write_pages
from cardmath.site.runtime import STATIC, lay_out_runtime

LISTING = ".cardmath-site"  # the files of the last build, one to a line


def build_site(
    site: Path, own: Path | None = None, data: Sequence[Path] = (), *, with_teacher: bool = True
) -> None:
    try:
        _refuse_to_overwrite(site, ["index.html"])  # before the slow part
        with tempfile.TemporaryDirectory(prefix="cardmath-") as name:
            contents, draft = Path(name, "contents"), Path(name, "site")
            pages = gather(contents, own, data, site, with_teacher)
            print(say("site.building"), flush=True)
            for_pages, for_notebooks = lay_out_runtime(draft / STATIC)
            write_pages(draft, pages, for_pages)
            lite.write_notebooks(Path(name), contents, draft / "lite", pages, for_notebooks)
            (draft / "index.html").write_text(landing_page(pages), encoding="utf-8")
            (draft / ".nojekyll").touch()  # or GitHub Pages would drop names that start with _
            _put_in_place(draft, site)
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
        raise SaveFileError(say("site.unwritable", path=site, cause=cause)) from None
    if added := [page.path for page in pages if page.is_own]:
        print(say("site.with_own", names=listed(added)))
    desk = next((page for page in pages if page.path == f"{TEACHER}{language()}/desk.ipynb"), None)
    print(say("site.with_teacher", address=desk.address) if desk else say("site.without_teacher"))
    print(say("site.built", path=site))


def _last_build(site: Path) -> set[str]:
    listing = site / LISTING
    names = listing.read_text(encoding="utf-8").splitlines() if listing.is_file() else []
    return {name for name in names if (site / name).resolve().is_relative_to(site.resolve())}


def _refuse_to_overwrite(site: Path, names: Sequence[str]) -> None:
    ours = _last_build(site) | {".nojekyll"}
    if foreign := [name for name in names if name not in ours and os.path.lexists(site / name)]:
        raise SaveFileError(say("site.in_the_way", path=site, names=listed(foreign, 3)))


def _put_in_place(draft: Path, site: Path) -> None:
    new = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file())
    _refuse_to_overwrite(site, new)
    old = _last_build(site)
    site.mkdir(parents=True, exist_ok=True)
    (site / LISTING).write_text("\n".join(sorted({*old, *new})), encoding="utf-8")
    for name in new:
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, site / name)
    for name in old - set(new):
        (site / name).unlink(missing_ok=True)
        with suppress(OSError):
            (site / name).parent.rmdir()
    (site / LISTING).write_text("\n".join(new), encoding="utf-8")
