"""A progress bar for work that turns out to be long."""

from typing import TYPE_CHECKING

from cardmath.time_limit import IN_BROWSER

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 2  # shorter work shows no bar


def progress_bar(total: int, unit: str, is_shown: bool) -> "tqdm":
    from tqdm.auto import tqdm

    if IN_BROWSER:
        tqdm.monitor_interval = 0  # its watchdog is a thread
    return tqdm(
        total=total, unit=unit, delay=QUIET_SECONDS, leave=False, disable=not is_shown or IN_BROWSER
    )
