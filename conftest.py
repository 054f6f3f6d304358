import pytest

import cardmath as cm


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """One process runs all of a file or a notebook, and all that needs the site, built once."""
    if not hasattr(config, "workerinput"):
        return
    for item in items:
        group = "site" if _needs(item, "site") else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
    # The slowest go first, so that no process is left to finish them alone.
    items.sort(key=lambda item: (not _needs(item, "site"), not _needs(item, "browser")))


def _needs(item: pytest.Item, fixture: str) -> bool:
    return fixture in getattr(item, "fixturenames", ())


def pytest_collection_finish(session: pytest.Session) -> None:
    """Compile first, or a notebook's output would gain the line that says so."""
    if any(item.path.suffix in (".ipynb", ".md") for item in session.items):
        for game in (cm.cambio, cm.five_alive):
            cm.simulate(game, ["steady", "steady"], games=1)


@pytest.hookimpl(trylast=True)
def pytest_unconfigure(config: pytest.Config) -> None:
    """Under pytest's last line, where "passed" would otherwise read as "everything was tested"."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if count := sum("no Chromium" in str(report.longrepr) for report in skipped):
        reporter.write_line(
            f"THE BROWSER TESTS DID NOT RUN ({count} skipped), because Chromium was not found.\n"
            "So nothing in a page was tested. Install it with `playwright install chromium`, "
            "or set CARDMATH_CHROMIUM to its path.",
            yellow=True,
            bold=True,
        )
