"""Compile Python for the browser during the build, which saves each student most of the start-up.

That takes Pyodide itself, and so Node.js. Without it, the site carries sources and starts slower.
"""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.launch.notebooks import visible_files
from cardmath.site import downloads

Files = Mapping[str, bytes]
SCRIPT = Path(__file__).parent / "browser" / "compile.py"
RUN_IN_PYODIDE = """
const pyodide = await (await import(process.argv[1])).loadPyodide();
pyodide.mountNodeFS("/job", ".");
pyodide.runPython(pyodide.FS.readFile("/job/compile.py", { encoding: "utf8" }));
"""
_IMPORT = re.compile(rb"^ *(?:from|import) ([\w.]+)", re.MULTILINE)


def bytecode_of_cardmath(sources: Files) -> Files:
    """For cardmath, and for as much of the standard library as it and Pyodide import."""
    names = {name.decode() for source in sources.values() for name in _IMPORT.findall(source)}
    standard = [name for name in sorted(names) if name.split(".")[0] in sys.stdlib_module_names]
    with tempfile.TemporaryDirectory(prefix="cardmath-") as folder:
        try:
            _compile(Path(folder), sources, [*standard, "cardmath"])
        except SaveFileError:
            print(say("site.not_compiled"), flush=True)
            return {}
        return _compiled(Path(folder))


def bytecode_of_packages(sources: Files, imports: Iterable[str], edition: str) -> Files:
    """For the modules that `imports` load. It is slow, so it is kept under the name `edition`."""
    try:
        return _compiled(downloads.kept(edition, lambda job: _compile(job, sources, imports)))
    except SaveFileError:
        return {}


def with_bytecode(sources: Files, bytecode: Files) -> Files:
    """Each source gives way to its bytecode, if it has any."""
    names = (f"{name}c" if f"{name}c" in bytecode else name for name in sources)
    return {name: bytecode[name] if name in bytecode else sources[name] for name in names}


def _compile(job: Path, sources: Files, imports: Iterable[str]) -> None:
    node = shutil.which("node")
    if node is None:
        raise SaveFileError(say("site.not_compiled"))
    for name, content in sources.items():
        (job / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        (job / "source" / name).write_bytes(content)
    (job / "imports.txt").write_text("\n".join(imports), encoding="utf-8")
    shutil.copyfile(SCRIPT, job / SCRIPT.name)
    pyodide = (downloads.pyodide() / "pyodide.mjs").as_uri()
    downloads.run([node, "--input-type=module", "--eval", RUN_IN_PYODIDE, pyodide], job)
    shutil.rmtree(job / "source")


def _compiled(job: Path) -> Files:
    return {name: path.read_bytes() for name, path in visible_files(job / "compiled").items()}
