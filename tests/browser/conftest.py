"""Real servers, started by the `cardmath` command, and real Chromium."""

import re
from contextlib import redirect_stdout
from io import StringIO

import pytest
from playwright.sync_api import expect

from cardmath import cli
from tests.browser.driving import SCHOOL, Lab, chromium
from tests.browser.hosting import Visitor, hosted
from tests.browser.own_files import CLASS, write_own_files
from tests.browser.plain_page import plain_pages

expect.set_options(timeout=60_000)  # a busy machine is slow, and speed is measured elsewhere


@pytest.fixture(scope="session")
def browser():
    with chromium(pytest.fail, pytest.skip) as launched:
        yield launched


@pytest.fixture
def pages(browser):
    with plain_pages(browser) as opened:
        yield opened


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Lab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(server):
    yield server
    assert server.close_pages() == []


class Site:
    def __init__(self, home):
        self.folder, self.own = home / "www" / "class" / "cards", home / "own"
        write_own_files(self.own)

    def build(self):
        data = ["--data", str(self.own / CLASS / "marks.csv"), str(self.own / "teacher/key.txt")]
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(StringIO()) as output:
            patch.delenv("GITHUB_ACTIONS", raising=False)
            patch.delenv("CARDMATH_TEACHER_SECRET", raising=False)
            own = ["--notebooks", str(self.own), *data]
            cli.main(["site", str(self.folder), "--with-teacher", *own])
        self.said = output.getvalue()
        self.private = re.search(r"(teacher-\w+)/en/desk\.html", self.said)[1]


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.build()
    with hosted(site.folder.parent.parent) as port:
        site.address = f"http://{SCHOOL}:{port}/class/cards/"
        yield site


@pytest.fixture
def visitor(browser, site):
    visitor = Visitor(browser, site.address, private=site.private)
    yield visitor
    visitor.profile.close()
    assert visitor.other_hosts() == set()
    assert visitor.errors == []
