import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

import cardmath as cm
from cardmath import files
from tests.helpers import ROOT

CONTENT = {"format": "cardmath-work", "version": 1, "name": "נועה [{"}
TEXT = json.dumps(CONTENT, ensure_ascii=False)


def parsed(data):
    return files.parse_json(data, "cardmath-work", 1, "foreign")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_json_as_editors_save_it(encoding):
    assert parsed(TEXT.encode(encoding)) == CONTENT
    with pytest.raises(cm.SaveFileError, match="cut off"):
        parsed(TEXT[:-1].encode(encoding))
    with pytest.raises(cm.SaveFileError, match="nested"):
        parsed(("[" * 100_000).encode(encoding))


def test_json_in_another_encoding_is_refused_and_not_garbled():
    with pytest.raises(cm.SaveFileError, match="again as UTF-8"):
        parsed(TEXT.encode("cp1255"))


def test_the_next_save_clears_away_the_draft_of_one_that_was_killed():
    files.write("game.json", "old")
    dies = "import os; os.fsync = lambda _: os._exit(9)\n"
    dies += "from cardmath import files; files.write('game.json', 'new')"
    assert subprocess.run([sys.executable, "-c", dies]).returncode == 9
    assert (len(os.listdir()), Path("game.json").read_text()) == (2, "old")
    old, in_use = Path(".cardmath-0123456789ab.tmp"), Path(".cardmath-another-file.tmp")
    old.touch()
    os.utime(old, (0, 0))
    in_use.touch()
    files.write("game.json", "newer")
    assert sorted(os.listdir()) == [in_use.name, "game.json"]


def test_saves_of_one_file_at_once_all_succeed():
    contents = [str(number) * 1_000 for number in range(60)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda text: files.write("game.json", text), contents))
    assert Path("game.json").read_text() in contents
    assert os.listdir() == ["game.json"]


def test_git_ignores_students_work():
    private = [
        "notebooks/lessons/he/handed-in/lesson-01-Noa.json",
        "notebooks/teacher/en/.cardmath/report/work.json",
        "lesson-01-Noa.json",
        "report.xlsx",
        "report-2.xlsx",
    ]
    subprocess.run(["git", "init", "--quiet"], check=True)
    Path(".gitignore").write_bytes((ROOT / ".gitignore").read_bytes())
    command = ["git", "check-ignore", *private, "notebooks/start.ipynb"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.split() == private


@pytest.fixture
def homeless(tmp_path, monkeypatch):
    """As in a container whose user has no entry. Gives the usual spare folder's name."""
    pwd = pytest.importorskip("pwd")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", Mock(side_effect=KeyError))
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    yield tmp_path / "temp" / f"cardmath-{os.geteuid()}"
    files._folder_for_this_run.cache_clear()


def test_the_cache_is_under_home_and_with_no_home_is_a_private_temporary_folder(
    homeless, tmp_path, monkeypatch
):
    assert files.cache_folder() == homeless
    assert (homeless.stat().st_mode & 0o777, os.listdir()) == (0o700, ["temp"])
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert files.cache_folder().is_relative_to(tmp_path / "home")


@pytest.mark.parametrize("fault", ["open to all", "a link", "a file", "another user's"])
def test_a_temporary_folder_that_someone_else_could_fill_is_not_the_cache(
    homeless, tmp_path, monkeypatch, fault
):
    if fault == "a link":
        homeless.symlink_to(tmp_path)
    elif fault == "a file":
        homeless.touch()
    elif fault == "open to all":
        homeless.mkdir()
        homeless.chmod(0o777)
    else:
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
        homeless = homeless.with_name(f"cardmath-{os.geteuid()}")
        homeless.mkdir(mode=0o700)
    folder = files.cache_folder()
    assert folder != homeless
    assert (folder.lstat().st_mode, files.cache_folder()) == (0o40700, folder)


def test_with_nowhere_to_write_the_cache_is_refused_in_words(homeless):
    homeless.parent.rmdir()
    homeless.parent.touch()
    with pytest.raises(cm.SaveFileError, match="nowhere to keep its cache"):
        files.cache_folder()
