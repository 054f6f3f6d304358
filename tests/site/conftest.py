import json
import shutil

import pytest

from cardmath import cli
from cardmath.site import building, lite
from cardmath.site.runtime import Runtime
from cardmath.site.teachers_folder import VARIABLE


@pytest.fixture
def build(monkeypatch, capsys):
    """Gives what the build said. Python and JupyterLite, the slow part, are left out."""

    def no_python(static):
        static.mkdir(parents=True)
        return (Runtime("", {}, "", [], {}, {}),) * 2

    def only_files(_scratch, contents, target, *_):
        shutil.copytree(contents, target / "files")
        (target / "api/contents/teacher").mkdir(parents=True)
        (target / "api/contents/all.json").write_text(json.dumps({"content": []}))

    monkeypatch.setattr(building, "lay_out_runtime", no_python)
    monkeypatch.setattr(lite, "write_notebooks", only_files)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    monkeypatch.delenv(VARIABLE, raising=False)

    def build(*options):
        cli.main(["site", "public", *options])
        return capsys.readouterr().out

    return build
