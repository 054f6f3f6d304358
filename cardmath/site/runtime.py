"""The Python that a browser downloads: Pyodide, and packages trimmed into a few archives."""

import gzip
import hashlib
import io
import json
import re
import tomllib
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from cardmath.games import GAMES
from cardmath.launch.notebooks import visible_files
from cardmath.site import compiling, downloads, lesson_files
from cardmath.site.compiling import Files
from cardmath.site.worker.kernel import TEACHERS_LESSONS

BROWSER = Path(__file__).parent / "browser"
STATIC = "static"  # each name in this folder comes from its contents, so a browser may keep it
WHEELS = tomllib.loads(Path(__file__).with_name("wheels.toml").read_text(encoding="utf-8"))
KERNEL_WHEELS = ("ipykernel-*", "piplite-*", "pyodide_kernel-*")
NOT_FOR_BROWSERS = ("notebooks/", "site/", "launch/", "room/", "commands/", "cli.py", "__main__.py")
FOR_BROWSERS = ("site/__init__.py", "site/worker/")
COURSE = tuple(
    f"cardmath/{folder}/"
    for folder in (
        "classroom",
        "activity/lesson",
        "activity/results",
        "activity/problems",
        "notation",
    )
)
# A table's first card does not wait for the worked steps, the plots or the coach's weights.
AFTER_THE_FIRST_CARD = (
    *(f"cardmath.present.{name}" for name in ("derivations", "plots", "worked")),
    *(f"cardmath.{game}.kernel" for game in GAMES),
)
HELP = "help"  # the archive that holds those
LOADED_AT_ONCE = "cardmath/notation/__init__"  # by `import cardmath`
READS_LESSONS = ("markdown_it_py", "mdurl")  # every lesson needs these before its first scene
TYPESETS = "latex2mathml"  # it imports much of the standard library, which no table should wait for
ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


@dataclass(frozen=True)
class Runtime:
    """What `browser/app/runtime.js` starts Python from. The names are inside the static folder."""

    pyodide: str
    lock: object
    stdlib: str
    archives: list[str]
    on_demand: dict[str, str]  # the archive that holds each package
    sizes: dict[str, int]  # of all that is downloaded before Python starts

    def without_course(self) -> "Runtime":
        """For a table or a calculator, whose first card should not wait for the lessons."""
        sizes = {name: size for name, size in self.sizes.items() if not name.startswith("course-")}
        return replace(self, archives=[n for n in self.archives if n in sizes], sizes=sizes)


def all_wheels() -> dict[str, Path]:
    return downloads.wheels([*WHEELS["start"], *WHEELS["on_demand"], *WHEELS["page"]])


def kernel_extension() -> Path:
    files = metadata.files("jupyterlite-pyodide-kernel") or ()
    found = next(file for file in files if file.match("pyodide-kernel-extension/package.json"))
    return Path(str(found.locate())).resolve().parent


def lay_out_runtime(static: Path) -> tuple[Runtime, Runtime]:
    """One for the pages, and one for the notebooks. They share Pyodide and the large packages."""
    wheels, source = all_wheels(), downloads.pyodide()
    pyodide = write_folder(static, "pyodide", {n: (source / n).read_bytes() for n in ENGINE})
    # The real lock lists packages that the site does not carry.
    info = json.loads((source / "pyodide-lock.json").read_text(encoding="utf-8"))["info"]
    cardmath = {**package_files("cardmath"), **lesson_files.in_the_package(for_teacher=False)}
    packages = {name: _trimmed([wheel]) for name, wheel in _named(wheels, "on_demand").items()}
    own_bytecode = compiling.bytecode_of_cardmath(cardmath)
    late = [name for name in WHEELS["compiled"] if name.startswith(TYPESETS)]
    early = [name for name in WHEELS["compiled"] if name not in late]
    bytecode = {**_bytecode_of(packages, early, pyodide), **own_bytecode} if own_bytecode else {}
    common, rest = _split(_unpacked([source / "python_stdlib.zip"]), bytecode)
    stdlib = _pack_whole(static, "stdlib", compiling.with_bytecode(common, bytecode))
    bytecode |= _bytecode_of(packages, late, pyodide) if own_bytecode else {}
    on_demand: dict[str, str] = {}
    for name, files in (packages | {"stdlib_rest": rest}).items():
        archive = _pack(static, name, compiling.with_bytecode(files, bytecode))
        on_demand |= dict.fromkeys(filter(str.isidentifier, map(_top_level, files)), archive)

    def starting_with(**archives: Files) -> Runtime:
        packed = [_pack_whole(static, name, files) for name, files in archives.items()]
        first = [*(f"{pyodide}/{name}" for name in ENGINE), stdlib, *packed]
        sizes = {name: (static / name).stat().st_size for name in first}
        return Runtime(pyodide, {"info": info, "packages": {}}, stdlib, packed, on_demand, sizes)

    kernel = [next(kernel_extension().glob(f"static/pypi/{name}.whl")) for name in KERNEL_WHEELS]
    compiled = compiling.with_bytecode(cardmath, bytecode)
    folders = tuple(f"{name.replace('.', '/')}/" for name in AFTER_THE_FIRST_CARD)
    helping = {name: content for name, content in compiled.items() if name.startswith(folders)}
    on_demand |= dict.fromkeys(AFTER_THE_FIRST_CARD, _pack(static, HELP, helping))
    later = [
        name
        for name in compiled
        if name.startswith((*COURSE, *folders)) and not name.startswith(LOADED_AT_ONCE)
    ]
    course = {name: compiled[name] for name in later}
    core = {name: content for name, content in compiled.items() if name not in course}
    for name in READS_LESSONS:
        course |= compiling.with_bytecode(packages[name], bytecode)
    return (
        starting_with(cardmath=core, course=course),
        # A notebook gets cardmath's source, for help() and for tracebacks.
        starting_with(
            kernel={**_trimmed([*kernel, *_named(wheels, "start").values()]), **rest},
            source={**cardmath, **package_files("cardmath_widgets")},
        ),
    )


def teachers_archive() -> tuple[str, bytes]:
    """Its path among the notebooks, and the lesson files in it, which have the teacher's notes."""
    content = _zipped(lesson_files.in_the_package(for_teacher=True), zipfile.ZIP_DEFLATED)
    return TEACHERS_LESSONS.replace("*", digest(content)), content


def package_files(package: str) -> Files:
    """From the cardmath that is running now, so that the site matches its notebooks."""
    spec = find_spec(package)
    assert spec is not None
    return {
        f"{package}/{name}": path.read_bytes()
        for name, path in visible_files(Path(str(spec.origin)).parent).items()
        if "__pycache__" not in name
        and (name.startswith(FOR_BROWSERS) or not name.startswith(NOT_FOR_BROWSERS))
    }


def write_folder(parent: Path, name: str, files: Files) -> str:
    """A new folder for new code, so that a browser never mixes cached modules with fresh ones."""
    folder = f"{name}-{digest(b''.join(files.values()))}"
    for path, content in files.items():
        (parent / folder / path).parent.mkdir(parents=True, exist_ok=True)
        (parent / folder / path).write_bytes(content)
    return folder


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _bytecode_of(packages: Mapping[str, Files], imports: list[str], pyodide: str) -> Files:
    wanted = set(map(_top_level, imports))
    sources = {
        path: content
        for files in packages.values()
        for path, content in files.items()
        if _top_level(path).partition("-")[0] in wanted  # a package may read its own dist-info
    }
    edition = digest(f"{pyodide} {imports} {WHEELS}".encode() + compiling.SCRIPT.read_bytes())
    return compiling.bytecode_of_packages(sources, imports, f"bytecode-{edition}")


def _split(stdlib: Files, bytecode: Files) -> tuple[Files, Files]:
    """The part of the standard library that the compiler saw in use, and the rest of it."""
    used = set(map(_top_level, bytecode or stdlib))
    common = {name: content for name, content in stdlib.items() if _top_level(name) in used}
    return common, {name: content for name, content in stdlib.items() if name not in common}


def _top_level(path: str) -> str:
    """The package or the module that a file belongs to."""
    return re.split(r"[/.]", path)[0]


def _named(wheels: Mapping[str, Path], group: str) -> dict[str, Path]:
    names = (requirement.partition("==")[0] for requirement in WHEELS[group])
    return {name: wheels[name] for name in names}


def _unpacked(archives: Iterable[Path]) -> Files:
    files: dict[str, bytes] = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files


def _trimmed(wheels: Iterable[Path]) -> Files:
    return {
        name: content
        for name, content in _unpacked(wheels).items()
        if name in WHEELS["kept"] or not any(fnmatchcase(name, out) for out in WHEELS["left_out"])
    }


def _pack(static: Path, name: str, files: Files) -> str:
    return _write(static, name, ".zip", _zipped(files, zipfile.ZIP_DEFLATED))


def _pack_whole(static: Path, name: str, files: Files) -> str:
    """Compressed as one, which is smaller, and which the browser undoes as it downloads.

    It is not called .gz, since some hosts would then have the browser undo it twice.
    """
    return _write(static, name, ".pack", gzip.compress(_zipped(files, zipfile.ZIP_STORED), mtime=0))


def _zipped(files: Files, compression: int) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, compression)
    return packed.getvalue()


def _write(static: Path, name: str, suffix: str, content: bytes) -> str:
    file = f"{name}-{digest(content)}{suffix}"
    (static / file).write_bytes(content)
    return file
