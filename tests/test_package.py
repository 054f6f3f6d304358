import re
import zipfile

import pytest

from cardmath import cli
from tests.helpers import ROOT, notebooks


def test_the_wheel_holds_both_packages_and_the_notebooks_but_no_checkpoints(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name for name in names if name.endswith(".ipynb")} == {
        f"cardmath/{path.relative_to(ROOT).as_posix()}" for path in notebooks()
    }
    assert {
        "cardmath/language/en.toml",
        "cardmath/site/browser/python.mjs",
        "cardmath/site/wheels.toml",
        "cardmath_widgets/page/mount.js",
        "cardmath_widgets/page/styles/felt.css",
    } <= names


def test_the_pins_are_plain_versions():
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"]
    assert len(lines) > 50
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]+)?", line) for line in lines)


def test_laying_out_the_notebooks_overwrites_nothing(tmp_path, capsys):
    (tmp_path / "start.ipynb").write_text("my work")
    cli.main(["copy", str(tmp_path)])
    assert (tmp_path / "start.ipynb").read_text() == "my work"
    assert (tmp_path / "play" / "cambio.ipynb").is_file()
    assert "left as they are: start.ipynb" in capsys.readouterr().out


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        cli.main(["lab", "--folder", str(tmp_path / "file" / "inside")])
    assert "inside" in capsys.readouterr().err
