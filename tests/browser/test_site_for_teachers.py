"""The teacher's page on the site, at an address that only the build's output gives."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser.hosting import PATIENCE, RESTORE, ran
from tests.browser.own_files import HIDDEN, everything_in
from tests.helpers import DATA

# What Chromium had stored after a teacher had used the page of the first release's site.
STORED_BY_RELEASE = json.loads((DATA / "site-teacher-0.1.0.json").read_text(encoding="utf-8"))


def test_nothing_outside_the_teachers_folder_names_it_or_copies_its_pages(site, tmp_path):
    public = tmp_path / "public"
    shutil.copytree(site.folder, public, ignore=shutil.ignore_patterns(site.private))
    secret = site.private.removeprefix("teacher-").encode()
    assert list(public.rglob("*teacher*")) == []
    assert (public / ".cardmath-site").is_file()
    for path in filter(lambda path: path.is_file(), public.rglob("*")):
        content = path.read_bytes()
        for piece in (secret, b"desk.", b"teacher/en", b"TeachersKit", b"key.txt", b"forty-two"):
            assert piece not in content, path


def test_no_file_or_archive_outside_the_teachers_folder_has_a_lessons_notes(site):
    for words in (HIDDEN, "- Teach:", "Follow the one path on which no 0 comes", "## למורה"):
        holders = [name for name, held in everything_in(site.folder) if words.encode() in held]
        assert {name.split("/")[0] for name in holders} == {site.private}, holders


def test_the_plan_has_the_notes_on_the_teachers_page_and_in_its_notebook(visitor):
    page = visitor.run("teacher/en/desk.ipynb")

    def plan_has_notes():
        page.locator("select[name=lesson]").first.select_option(index=3)
        page.locator("[data-press=make]").first.click()
        expect(page.frame_locator("iframe").first.locator("body")).to_contain_text(HIDDEN)

    plan_has_notes()
    page.get_by_role("link", name="Show code").click()
    page.wait_for_url("**&code")
    ran(page)
    plan_has_notes()


def test_the_old_addresses_open_nothing(visitor):
    assert visitor.open().goto(visitor.address + "pages/teacher/en/desk.html").status == 404
    page = visitor.open("lite/notebooks/index.html?path=teacher/en/desk.ipynb")
    expect(page.locator("#cm-stage")).to_contain_text("could not start", timeout=PATIENCE)
    page.close()
    visitor.errors.clear()


def test_what_the_first_release_stored_opens_on_the_page_and_in_its_notebook(visitor, site):
    visitor.open().evaluate(RESTORE, STORED_BY_RELEASE)
    page = ran(visitor.open(f"{site.private}/en/desk.html"))

    def is_all_there():
        expect(page.locator(".cardmath-form textarea")).to_have_value(
            "Noa, 30%, 20, 4\nOmer, 1/2, 30, 9"
        )
        expect(page.locator(".cardmath-form").nth(2)).to_contain_text("Tamar")

    is_all_there()
    page.get_by_role("link", name="Show code").click()
    page.wait_for_url("**&code")
    ran(page)
    is_all_there()
    page.get_by_role("link", name="the teacher's guide").click()
    page.wait_for_url("**guide.ipynb*")
    expect(ran(page).locator(".jp-Notebook")).to_contain_text("Balls in a bag")
    page.get_by_role("link", name="the problems page").click()
    page.wait_for_url(f"**/{site.private}/en/problems.html")
    page.get_by_role("link", name="All pages").click()
    page.wait_for_url(f"{site.address}index.html")


def test_a_teachers_own_notebook_in_her_folder_reads_its_data(visitor, site):
    page = visitor.open(f"{site.private}/answers.html")
    page.wait_for_url("**answers.ipynb*")
    expect(ran(page).locator(".jp-OutputArea")).to_contain_text("forty-two")
