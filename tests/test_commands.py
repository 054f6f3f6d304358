"""What every command does with its options, its output and the system's refusals."""

import io
import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from cardmath import cli
from cardmath.launch.servers import with_defaults
from tests.helpers import DATA, ROOT


def piped(monkeypatch, encoding, *words):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", pipe)
        try:
            cli.main([*map(str, words)])
        except SystemExit:
            pipe.flush()
    return pipe.buffer.getvalue()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["pool", DATA / "class.csv", "--lesson", 4], "33 הצלחות ב־130 ניסויים, כלומר 25.4%"),
        (["report", DATA / "work-format-1.json"], "+ נכון בניסיון הראשון · ~ נכון אחרי טעות · x"),
        (["plan", 1], "נכתב הקובץ lesson-01-plan-he.html"),
        (["pool", "nowhere.csv"], " nowhere.csv"),
        (["site", "--help"], "בניית אתר סטטי"),
    ],
    ids=["pool", "report", "plan", "a refusal", "help"],
)
def test_hebrew_into_a_windows_pipe(monkeypatch, words, expected):
    text = piped(monkeypatch, "cp1255", *words, "--language", "he").decode("cp1255")
    assert expected in text
    assert "\\u" not in text
    assert "?" not in text.replace("? ", "")  # a lesson's title may be a question


def test_a_pipe_with_no_hebrew_gets_utf_8(monkeypatch):
    assert (
        "הצלחות"
        in piped(monkeypatch, "cp1252", "pool", DATA / "class.csv", "--language=he").decode()
    )


def test_an_option_for_jupyter_replaces_the_default():
    defaults = {"ServerApp.ip": "127.0.0.1", "ServerApp.root_dir": "here", "Kernels.cull": 60}
    given = ["--ip", "::1", "--notebook-dir=there", "--Kernels.cull=600"]
    assert with_defaults(given, defaults) == given
    assert with_defaults(["--port=1"], defaults) == [
        *(f"--{key}={value}" for key, value in defaults.items()),
        "--port=1",
    ]


def test_a_wrong_option_for_jupyter_is_named():
    option = "--MappingKernelManager.cull_idle_timeout=soon"
    command = [sys.executable, "-m", "cardmath", "lab", "--no-browser", option]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "cull_idle_timeout" in done.stderr


def test_a_temporary_folder_that_cannot_be_used_is_named(monkeypatch, capsys):
    monkeypatch.setattr(tempfile, "tempdir", "unusable")
    with pytest.raises(SystemExit, match="1"):
        cli.main(["site", "www"])
    assert "unusable" in capsys.readouterr().err


def test_a_reader_that_stops_early_gets_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "cardmath", "pool", DATA / "class.csv"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_the_test_command_ends_by_saying_that_it_skipped_the_browser(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "test_page.py").write_text(
        "import pytest\nfrom tests.browser.conftest import browser\n"
        "import tests.browser.driving as driving\n"
        "driving.Path = lambda _: __import__('pathlib').Path('nowhere')\n"
        "def test_page(browser): ...\n"
    )
    paths = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    env = os.environ | {"PYTHONPATH": paths, "CARDMATH_REQUIRE_BROWSER": ""}
    done = subprocess.run([sys.executable, "-m", "pytest"], env=env, capture_output=True, text=True)
    assert "BROWSER TESTS DID NOT RUN (1 skipped)" in done.stdout.splitlines()[-2]
