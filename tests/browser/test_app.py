"""`cardmath play`, visited by two people at once."""

import re
import subprocess
import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import offered, play, table_of
from tests.browser.hosting import Visitor


@pytest.fixture
def app(tmp_path):
    log = tmp_path / "app.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", "cardmath", "play", "--no-browser"]
        command.append("--MappingKernelManager.cull_idle_timeout=600")
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT)
    try:
        for _ in range(600):
            time.sleep(0.1)
            if found := re.search(r"running at:\s+(http\S+)", log.read_text()):
                break
        assert found, log.read_text()
        yield found[1], psutil.Process(process.pid)
    finally:
        process.terminate()
        process.wait(30)


def test_each_visitor_has_a_game_of_their_own(browser, app):
    address, server = app
    assert address.startswith("http://127.0.0.1:")
    first, second = Visitor(browser, address), Visitor(browser, address)
    page = first.open()
    play(table_of(page), "draw")
    table_of(page).get_by_role("button", name="Options").click()
    page.get_by_text("Save this game").click()
    expect(page.get_by_role("button", name="cambio-1.json")).to_be_visible()
    assert "import" not in page.inner_text("body")

    other = second.open()
    assert "draw" in offered(table_of(other))
    table_of(other).get_by_role("button", name="Options").click()
    expect(other.get_by_text("Save this game")).to_be_visible()
    other.wait_for_timeout(500)
    assert not re.search("Resume it|cambio-1", other.inner_text("body"))

    kernels = server.children()
    assert len(kernels) == 2
    page.reload()
    assert "discard" in offered(table_of(page))

    for _ in range(600):  # the page that was reloaded ends its kernel
        if (alive := sum(kernel.is_running() for kernel in kernels)) == 1:
            break
        page.wait_for_timeout(100)
    assert alive == 1

    table_of(other).press("Escape")
    other.get_by_role("button", name="5 Alive", exact=True).click()
    expect(other.locator(".cm-title")).to_have_text("5 Alive")
    play(table_of(other), offered(table_of(other))[0])
    other.get_by_role("button", name="Cambio calculator").click()
    expect(other.locator(".cardmath-calculator")).to_be_visible()
    other.get_by_role("button", name="עברית").click()
    expect(other.locator(".cardmath-calculator")).to_have_attribute("dir", "rtl")
    other.reload()
    expect(other.locator(".cardmath-calculator")).to_have_attribute("dir", "rtl")
    third = Visitor(browser, address, locale="he-IL")
    expect(table_of(third.open())).to_have_attribute("dir", "rtl")
    for visitor in (first, second, third):
        visitor.profile.close()
        assert visitor.other_hosts() == set()
