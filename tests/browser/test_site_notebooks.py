"""The site's notebooks, which run in JupyterLite."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import offered, table_of
from tests.browser.hosting import PATIENCE, ran, reload_once_stored
from tests.browser.own_files import CLASS, LIMITS, VISITS, write_notebook


def test_the_start_notebook_has_its_steps_its_plot_and_working_links(visitor):
    page = visitor.run("start.ipynb")
    expect(page.locator(".js-plotly-plot .bars")).to_have_count(1, timeout=PATIENCE)
    expect(page.locator(".jp-OutputArea mjx-container").first).to_be_attached()
    expect(page.locator(".jp-Notebook")).to_contain_text("Fraction(38, 497)")
    assert "Run All" not in page.inner_text(".jp-Notebook")
    assert offered(table_of(page, 1))
    page.get_by_role("link", name="How dangerous is 21?").click()
    page.wait_for_url("**/index.html?path=odds%2Fbust_near_21.ipynb*")
    expect(ran(page).locator(".widget-output .js-plotly-plot").first).to_be_visible(
        timeout=PATIENCE
    )


@pytest.mark.parametrize(
    ("name", "last"), [("sum_of_cards", "5032271/5872650"), ("past_21", "Cards put back: 12.92")]
)
def test_variables_and_chains_are_exact_within_a_browsers_limits(visitor, name, last):
    page = visitor.run(f"odds/{name}.ipynb")
    expect(page.locator(".jp-OutputArea").last).to_contain_text(last, timeout=PATIENCE)
    assert not re.search("Error|Traceback|Sampled only", page.inner_text(".jp-Notebook"))


def test_the_studies_run_to_their_end(visitor):
    page = visitor.run("odds/studies.ipynb")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("=21", timeout=PATIENCE)
    expect(page.locator(".jp-Notebook")).to_contain_text("paired deals")
    assert not re.search("Error|Traceback", page.inner_text(".jp-Notebook"))


def test_long_calls_stop_by_themselves_and_large_counts_are_right(visitor):
    output = visitor.run("limits.ipynb").inner_text(".jp-OutputArea-output")
    trials, is_near, games, low, call = json.loads(output)
    assert 10_000 < trials < 100_000_000
    assert is_near
    assert 100 < games < 10**6
    assert low > 0.5
    here = {}
    exec(LIMITS.splitlines()[3] + "\n" + LIMITS.splitlines()[-1], here)
    assert call == str(here["call"])


def test_a_rebuild_brings_a_correction_and_keeps_everyones_work(visitor, site):
    assert not list(site.folder.rglob("handed-in*"))
    page = visitor.open()
    page.get_by_role("link", name="Quiz one & more").first.click()
    expect(ran(page).locator(".jp-Notebook")).to_contain_text("visits 1 published")
    page.get_by_role("button", name="Show code").click()
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.keyboard.press("End")
    page.keyboard.type(", print('my own line')")

    write_notebook(site.own / CLASS / "quiz 1.ipynb", "Quiz", VISITS, "print('corrected')")
    (site.own / "old.ipynb").unlink()
    (site.folder / "CNAME").write_text("mine")
    private = site.private
    site.build()
    assert site.private == private
    assert (site.folder / "CNAME").read_text() == "mine"
    assert not (site.folder / "lite" / "files" / "old.ipynb").exists()

    reload_once_stored(page, CLASS, "print('my own line')")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("corrected")
    expect(page.locator(".jp-Notebook")).to_contain_text("visits 2")
    page.get_by_role("link", name="Open my copy").click()
    page.wait_for_url("**my+copy**")
    expect(page.locator(".jp-CodeCell").last).to_contain_text("my own line", timeout=PATIENCE)
