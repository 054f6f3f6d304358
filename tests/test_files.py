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


@pytest.fixture
def hold(monkeypatch):
    """Have "game.json" refuse its next few uses, as Windows does while another program has it."""
    Path("game.json").write_text("old")
    monkeypatch.setattr(files, "LOCKS_OPEN_FILES", True)
    monkeypatch.setattr(files, "RETRY_SECONDS", (0, 0, 0))
    refusals = []

    def guarded(real):
        def act(*arguments, **options):
            if refusals and any(str(each).endswith("game.json") for each in arguments):
                raise refusals.pop()
            return real(*arguments, **options)

        return act

    for owner, name in ((os, "replace"), (Path, "open"), (Path, "unlink")):
        monkeypatch.setattr(owner, name, guarded(getattr(owner, name)))
    return lambda times: refusals.extend([PermissionError(13, "Access is denied")] * times)


def test_a_file_that_another_program_holds_for_a_moment_is_waited_for(hold):
    hold(3)
    files.write("game.json", "new")
    hold(3)
    assert files.read_bytes("game.json", 10) == b"new"
    hold(3)
    files.delete(Path("game.json"))
    assert os.listdir() == []


@pytest.mark.parametrize(
    "use",
    [lambda path: files.write(path, "new"), lambda path: files.read_bytes(path, 10), files.delete],
    ids=["write", "read", "delete"],
)
def test_a_file_that_stays_held_is_left_whole_and_the_cause_is_named(hold, use):
    hold(4)
    with pytest.raises(cm.SaveFileError, match="another program has it open"):
        use(Path("game.json"))
    assert (os.listdir(), Path("game.json").read_text()) == (["game.json"], "old")


def test_where_open_files_are_not_locked_a_refusal_is_final(hold, monkeypatch):
    monkeypatch.setattr(files, "LOCKS_OPEN_FILES", False)
    hold(1)
    with pytest.raises(cm.SaveFileError, match="Access is denied"):
        files.write("game.json", "new")


def test_with_no_home_jupyter_keeps_its_own_files_in_the_cache(homeless, tmp_path, monkeypatch):
    from jupyter_core import paths

    from cardmath.launch import servers

    settings = {k: v for k, v in os.environ.items() if k not in servers.UNDER_HOME}
    monkeypatch.setattr(os, "environ", settings | {"HOME": str(tmp_path)})
    servers._do_without_a_home()
    assert not os.environ.keys() & servers.UNDER_HOME
    del os.environ["HOME"]
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).is_relative_to(tmp_path))
    servers._do_without_a_home()
    assert Path(paths.jupyter_data_dir()).parent == homeless
    assert Path(paths.jupyter_config_dir()).parent == homeless
    assert Path.home().is_absolute()
