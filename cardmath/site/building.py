"""Build the site aside, put it in place, and say what has been published."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from cardmath.errors import SaveFileError
from cardmath.language import language, say
from cardmath.site import lesson_files, lite, placing, teachers_folder
from cardmath.site.addresses import TEACHER, page_file
from cardmath.site.contents import gather
from cardmath.site.landing import landing_page
from cardmath.site.pages import write_pages
from cardmath.site.runtime import STATIC, lay_out_runtime, teachers_archive
from cardmath.site.sources import own_files

FILES = "lite/files/"


def build_site(
    site: Path,
    own: Path | None = None,
    data: Sequence[Path] = (),
    *,
    with_teacher: bool = False,
    with_problems: bool = True,
) -> None:
    try:
        placing.refuse_to_overwrite(site, ["index.html"])  # before the slow part
        private = teachers_folder.name_for(site) if with_teacher else ""
        theirs = own_files(own, data, site)
        with (
            tempfile.TemporaryDirectory(prefix="cardmath-") as name,
            lesson_files.course_edited_by(theirs) as editions,
        ):
            contents, draft = Path(name, "contents"), Path(name, "site")
            # An edition has the course's page, so it needs none of its own.
            pages, taken = gather(contents, theirs, [*data, *editions], private, with_problems)
            if private:
                archive, lessons = teachers_archive()
                (contents / archive).write_bytes(lessons)
            print(say("site.building"), flush=True)
            for_pages, for_notebooks = lay_out_runtime(draft / STATIC)
            write_pages(draft, pages, for_pages)
            lite.write_notebooks(Path(name), contents, draft / "lite", pages, for_notebooks)
            (draft / "index.html").write_text(landing_page(pages), encoding="utf-8")
            (draft / ".nojekyll").touch()  # or GitHub Pages would drop names that start with _
            if private:
                lite.move_teachers_files(draft / "lite", draft / private)
            removed = _put_in_place(draft, site, private)
    except OSError as error:
        cause = f"{error.strerror}: {error.filename}" if error.filename else error.strerror
        raise SaveFileError(say("site.unwritable", path=site, cause=cause)) from None
    _tell(taken, removed, private)
    print(say("site.built", path=site))


def _put_in_place(draft: Path, site: Path, private: str) -> list[str]:
    """Gives what was published before, and is not now."""
    gone = placing.put_in_place(draft, site, apart=private)
    removed = [name for name in gone if name.startswith(FILES)]
    for folder in teachers_folder.found_in(site):
        if folder.name != private:
            placing.remove_build(folder)
            removed.append(f"{teachers_folder.PREFIX}…")
    return removed


def _tell(taken: Mapping[str, Path], removed: Sequence[str], private: str) -> None:
    if taken:
        print(say("site.with_own"), *taken.values(), sep="\n  ")
    if removed:
        print(say("site.removed"), *removed, sep="\n  ")
    if not private:
        print(say("site.without_teacher"))
        return
    if teachers_folder.given_secret():  # the log of such a build may be public
        private = f"{teachers_folder.PREFIX}${teachers_folder.VARIABLE}"
    address = page_file(f"{TEACHER}{language()}/desk.ipynb", private)
    print(say("site.with_teacher"), address, sep="\n  ")
