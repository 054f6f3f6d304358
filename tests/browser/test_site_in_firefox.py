"""What differs between browsers: the worker, its downloads, storage, and going offline."""

import json

import pytest

from tests.browser.firefox import firefox
from tests.browser.hosting import READY_FOR_OFFLINE, STORED, hosted


def stored(tab, folder, text):
    return tab.evaluate(f"({STORED})({json.dumps([folder, text])})").get("value")


def test_a_table_a_lesson_and_its_notebook_and_then_no_network(site, tmp_path):
    with firefox(tmp_path, pytest.fail, pytest.skip) as tab:
        with hosted(site.folder) as port:
            root = f"http://127.0.0.1:{port}/"
            tab.open(f"{root}pages/tables/en/cambio.html")
            tab.find(".cm-odds:not(.cm-stale)", "%")
            tab.click('[data-action="draw"]')
            assert stored(tab, "tables/en/", "0: draw")
            assert tab.evaluate(f"({READY_FOR_OFFLINE})()").get("value")

            tab.open(f"{root}pages/lessons/he/02_long_run.html")
            tab.click("[type=radio]")
            tab.type("[name=prediction]", "3/8")
            tab.type("[name=name]", "נועה")
            tab.click("[data-press=predict]")
            assert stored(tab, "lessons/he/", '"prediction": "3/8"')
            tab.open(tab.evaluate("document.getElementById('cm-code').href")["value"])
            tab.find(".jp-OutputArea .cm-reply", "37.5%")

        tab.open(f"{root}pages/tables/en/cambio.html")
        tab.find('[data-action="discard"]')
        tab.find(".cm-odds:not(.cm-stale)", "%")
