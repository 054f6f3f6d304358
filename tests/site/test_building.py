"""What `cardmath site` publishes and says. Python and JupyterLite, the slow part, are left out."""

import re
from pathlib import Path

import pytest

from cardmath.site.teachers_folder import VARIABLE
from tests.browser.own_files import write_notebook

SITE = Path("public")
SECRET = "Zk3-v9_Qm2Lw8Xr5Tn1Bc7"


def named(pattern):
    return [path for path in SITE.rglob("*") if re.search(pattern, path.as_posix())]


def address_in(said):
    return re.search(r"teacher-\S+", said)[0]


def test_the_lab_folder_is_published_only_when_it_is_named_and_then_it_is_listed(build):
    own = Path("cardmath-notebooks")
    write_notebook(own / "marks.ipynb", "Marks")
    photos = [own / "8b" / "noa" / f"photo {number}.png" for number in range(30)]
    photos[0].parent.mkdir(parents=True)
    for photo in photos:
        photo.touch()
    said = build("--notebooks", str(own))
    assert {f"  {path}" for path in (*photos, own / "marks.ipynb")} <= set(said.splitlines())
    assert "marks" in (SITE / "index.html").read_text(encoding="utf-8")

    assert "lite/files/marks.ipynb" in build()  # as removed, since a host may still have it
    assert named("marks|8b|teacher") == []
    assert "marks" not in (SITE / "index.html").read_text(encoding="utf-8")
    assert (SITE / "pages/problems/he/form.html").exists()


def test_what_the_first_release_published_is_removed_and_other_files_are_kept(build):
    leaked = ["pages/teacher/en/desk.html", "lite/files/teacher/he/guide.ipynb", "index.html"]
    for name in (*leaked, "teacher-timetables-for-the-year/index.html"):
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).touch()
    (SITE / ".cardmath-site").write_text("\n".join(leaked))
    build()
    assert named("teacher(?!-timetables)") == []
    assert (SITE / "teacher-timetables-for-the-year/index.html").exists()


def test_the_teachers_address_is_random_is_kept_and_goes_when_it_is_not_asked_for(build):
    address = address_in(build("--with-teacher"))
    assert re.fullmatch(r"teacher-[0-9a-f]{32}/en/desk\.html", address)
    assert (SITE / address).is_file()
    assert address_in(build("--with-teacher", "--language", "he")).startswith(address[:41] + "he/")
    build("--without-teacher")
    assert named("teacher|problems") == []
    assert address_in(build("--with-teacher")) != address


def test_a_given_secret_makes_the_address_and_is_never_printed(build, monkeypatch):
    build("--with-teacher")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv(VARIABLE, f"{SECRET}\n")
    assert SECRET not in build("--with-teacher")
    assert list(SITE.glob("teacher-*")) == [SITE / f"teacher-{SECRET}"]
    assert (SITE / f"teacher-{SECRET}/he/desk.html").is_file()
    assert SECRET not in build()
    assert named("teacher") == []


@pytest.mark.parametrize(
    ("name", "value"),
    [(VARIABLE, "answers"), (VARIABLE, f"../{SECRET}"), ("GITHUB_ACTIONS", "true")],
)
def test_an_address_that_students_could_find_is_refused(build, monkeypatch, capsys, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match="1"):
        build("--with-teacher")
    refusal = capsys.readouterr().err
    assert VARIABLE in refusal
    assert value not in refusal
    assert not SITE.exists()


def test_both_teacher_options_together_are_refused(build, capsys):
    with pytest.raises(SystemExit, match="2"):
        build("--with-teacher", "--without-teacher")
    assert "not allowed with" in capsys.readouterr().err
