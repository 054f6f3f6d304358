"""The built wheel, installed plainly into a new environment, and used outside the checkout."""

import os
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Lab, command, play, table_of
from tests.helpers import ROOT


@pytest.fixture(scope="module")
def cardmath(browser, wheel, tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    venv.create(home, symlinks=os.name != "nt")
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    pins = ["--constraint", ROOT / "constraints.txt"]
    pip = [sys.executable, "-m", "pip", "--python", home]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", *pins, wheel], check=True)
    return scripts / "cardmath"


def test_the_main_job_runs_and_overwrites_nothing(browser, cardmath, tmp_path):
    subprocess.run([cardmath, "copy", "work"], check=True)
    mine = tmp_path / "work" / "play" / "cambio.ipynb"
    mine.write_text("my work")
    with Lab(browser, tmp_path, [cardmath]) as lab:
        page = lab.open("")
        command(page, "notebook:run-all-cells")
        play(table_of(page), "call")
        expect(table_of(page)).to_have_attribute("data-over", "true")
        expect(page.locator(".js-plotly-plot")).to_have_count(1, timeout=120_000)
        where = lab.run("import cardmath; print(cardmath.__file__)").locator(".jp-OutputArea")
        expect(where).to_contain_text(str(cardmath.parent.parent), timeout=60_000)
        assert lab.close_pages() == []
    assert mine.read_text() == "my work"


def test_a_missing_extra_says_how_to_get_it(cardmath, wheel):
    done = subprocess.run([cardmath, "site", "www"], capture_output=True, text=True)
    assert done.returncode == 1
    assert f'"cardmath[site] @ {wheel.as_uri()}"' in done.stderr
    assert "Traceback" not in done.stderr
