"""Runs in Pyodide during the build, since only the browser's own Python can write its bytecode.

It imports the modules named in /job/imports.txt, and compiles each module that is then loaded into
/job/compiled. Everything in /job/source/cardmath is compiled too, without its docstrings.
"""

import importlib.util
import marshal
import sys
from contextlib import suppress
from pathlib import Path

JOB = Path("/job")
UNCHECKED = (1).to_bytes(4, "little")  # says that the bytecode is not to be compared with a source


def write_bytecode(name: str, source: bytes, optimize: int) -> None:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(source)
    target = JOB / "compiled" / f"{name}c"
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(header + marshal.dumps(code))


sys.dont_write_bytecode = True
sys.path.append(str(JOB / "source"))
for wanted in (JOB / "imports.txt").read_text().split():
    with suppress(ImportError):  # a browser lacks a few of the standard modules
        importlib.import_module(wanted)
for module in list(sys.modules.values()):
    spec = getattr(module, "__spec__", None)
    if spec and str(spec.origin).endswith(".py"):
        folder = next(folder for folder in sys.path if folder and spec.origin.startswith(folder))
        write_bytecode(spec.origin[len(folder) + 1 :], spec.loader.get_data(spec.origin), 0)
for path in (JOB / "source").glob("cardmath/**/*.py"):
    write_bytecode(path.relative_to(JOB / "source").as_posix(), path.read_bytes(), 2)
