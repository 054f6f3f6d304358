import json
import posixpath
import re
import subprocess
import sys

from cardmath.language import section
from cardmath.page_files import page_files
from tests.helpers import ROOT


def test_a_host_gets_the_files_without_loading_ipywidgets():
    code = "import sys, cardmath.page_files as p; p.page_files(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cardmath" in loaded
    assert "ipywidgets" not in loaded


def test_the_page_finds_every_word():
    used = set(re.findall(r"words\.(\w+)", "".join(page_files().values())))
    assert used - section("page").keys() == set()


def test_every_import_is_written_in_the_one_way_that_a_widget_can_follow():
    from cardmath_widgets import bundle

    files = page_files()
    for path, source in files.items():
        code = "\n".join(line for line in source.splitlines() if "@import" not in line)
        for name in re.findall(r"""(?:from|import) ?\(?["'](\.[^"']+)""", code):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            assert other in files
            assert bundle._import(path, other) == f'from "{name}";'
            assert f'from "{name}";' in source


def test_every_linted_script_asks_for_the_type_checker_too():
    settings = re.sub(r" //.*", "", (ROOT / "biome.jsonc").read_text())
    patterns = json.loads(settings)["files"]["includes"]
    folders = [ROOT / pattern.split("/**")[0] for pattern in patterns if pattern[0] != "!"]
    unchecked = [
        path.stem
        for folder in folders
        for path in folder.rglob("*.js")
        if not path.read_text(encoding="utf-8").startswith("// @ts-check\n")
    ]
    assert unchecked == []


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
