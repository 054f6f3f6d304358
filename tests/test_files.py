import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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
