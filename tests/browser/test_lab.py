import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.driving import command, offered, play, table_of, wait_for_kernel

IMPORTS = "from cardmath import cambio, five_alive\nfrom cardmath_widgets import *\n"
USUAL_WINDOWING = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode: "contentVisibility" };
}"""


def test_the_server_is_on_loopback_and_wants_its_token(lab):
    assert lab.info["url"].startswith("http://127.0.0.1:")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        opener.open(lab.info["url"] + "api/contents")


def test_the_start_notebook_opens_and_runs(lab):
    page = lab.open("")
    expect(page.locator(".jp-Notebook")).not_to_contain_text("model not found")
    expect(page.get_by_text("No table above?").first).to_be_visible()
    command(page, "notebook:run-all-cells")
    cambio, five_alive = table_of(page, 0), table_of(page, 1)
    expect(cambio.locator(".cm-odds")).to_contain_text("Counting")
    expect(page.get_by_text("No table above?").first).to_be_hidden()
    play(five_alive, offered(five_alive)[0])
    play(cambio, "call")
    expect(cambio).to_have_attribute("data-over", "true")
    expect(page.locator(".js-plotly-plot")).to_have_count(1)
    expect(page.locator(".jp-OutputArea mjx-container").first).to_be_attached()


def test_after_run_all_cells_a_table_is_in_view(lab):
    page = lab.open("start.ipynb", height=720)
    page.evaluate(USUAL_WINDOWING)
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)
    expect(table_of(page)).to_be_in_viewport(ratio=0.9)


def test_a_slider_redraws_its_plot(lab):
    page = lab.open("odds/bust_near_21.ipynb")
    command(page, "notebook:run-all-cells")
    bars = page.locator(".widget-output .js-plotly-plot").first
    bars.wait_for(timeout=60_000)
    last = "document.querySelector('.widget-output .js-plotly-plot')?.data?.[0].y.at(-1)"
    page.locator(".noUi-handle").first.press("ArrowLeft")
    page.wait_for_function(f"Math.abs({last} - 39 / 77) < 1e-8")


def test_the_tables_and_plots_work_in_notebook_7(lab):
    page = lab.browser.new_page()
    lab.pages.append(page)
    page.goto(f"{lab.info['url']}notebooks/start.ipynb?token={lab.info['token']}")
    expect(page.locator("body")).to_have_attribute("data-notebook", "notebooks")
    page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for(timeout=90_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    expect(page.locator(".js-plotly-plot .bars")).to_have_count(1, timeout=120_000)
    five_alive = table_of(page, 1)
    play(five_alive, offered(five_alive)[0])
    play(table_of(page), "call")
    expect(table_of(page)).to_have_attribute("data-over", "true")
