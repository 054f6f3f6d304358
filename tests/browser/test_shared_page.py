"""A notebook's widgets share one copy of the page's script."""

from cardmath_widgets import bundle
from tests.browser.driving import command, offered, play, table_of, wait_for_kernel

IMPORTS = "import ipywidgets\nfrom cardmath_widgets import *"


def test_the_script_is_sent_once_and_outlasts_a_reload_and_closing_every_widget(lab):
    page = lab.run(IMPORTS, "CambioTable(seed=1)", "FiveAliveTable(seed=1)")
    assert offered(table_of(page, 1))
    command(page, "docmanager:save")
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.reload()
    wait_for_kernel(page)
    play(table_of(page), "draw")
    sent = b"".join(each if isinstance(each, bytes) else each.encode() for each in frames)
    assert sent.count(bundle.packed()) == 1

    page = lab.run(
        IMPORTS, "CambioTable(seed=2);", "ipywidgets.Widget.close_all()", "CambioTable()"
    )
    assert "draw" in offered(table_of(page))
