"""The teacher's page is kept from students by the name of its folder, which nobody can guess.

Nothing outside that folder holds the name. So it has a listing of its own, and the next build
finds it by looking.
"""

import os
import re
import secrets
from pathlib import Path

from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.site.placing import LISTING

PREFIX = "teacher-"  # `browser/app/offline.js` and `browser/forward.html` know it too
VARIABLE = "CARDMATH_TEACHER_SECRET"
SHORTEST, LONGEST = 20, 64


def given_secret() -> str:
    """For a build that starts with an empty folder each time."""
    return os.environ.get(VARIABLE, "").strip()


def name_for(site: Path) -> str:
    if secret := given_secret():
        if not re.fullmatch(f"[A-Za-z0-9_-]{{{SHORTEST},{LONGEST}}}", secret):
            raise SaveFileError(say("site.bad_secret", name=VARIABLE, low=SHORTEST, high=LONGEST))
        return PREFIX + secret
    if os.environ.get("GITHUB_ACTIONS"):
        raise SaveFileError(say("site.needs_secret", name=VARIABLE))
    return next((folder.name for folder in found_in(site)), PREFIX + secrets.token_hex(16))


def found_in(site: Path) -> list[Path]:
    """Those that earlier builds made. A whole site under such a name is not one."""
    folders = (listing.parent for listing in sorted(site.glob(f"{PREFIX}*/{LISTING}")))
    return [folder for folder in folders if not (folder / ".nojekyll").exists()]
