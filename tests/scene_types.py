"""Write the page's TypeScript types from Python's: `python -m tests.scene_types`.

Each module named `scenes.py` or `*_scenes.py` becomes one file in `page/scenes/`, so a scene is
described once. mypy then checks the code that makes it, and TypeScript the code that draws it.
"""

import json
from collections import abc
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    ForwardRef,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "widgets/cardmath_widgets/page/scenes"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}


def scene_modules():
    paths = sorted((ROOT / "cardmath").rglob("*scenes.py"))
    return [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]


def stem(module_name):
    """cardmath.activity.games.cambio.scenes is "cambio", and room.board_scenes is "room_board"."""
    *_, folder, name = module_name.split(".")
    return f"{folder}_{name}".removesuffix("_scenes")


def typescript(kind, home):
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        is_here = kind.__module__ == home
        return ("" if is_here else f'import("./{stem(kind.__module__)}.js").') + kind.__name__
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(typescript(part, home) for part in parts))
    if origin in (list, abc.Sequence) or (origin is tuple and parts[-1] is ...):
        return f"Array<{typescript(parts[0], home)}>"
    if origin is tuple:
        return f"[{', '.join(typescript(part, home) for part in parts)}]"
    if origin in (dict, abc.Mapping):
        return f"Record<string, {typescript(parts[1], home)}>"
    if isinstance(kind, ForwardRef) and kind.__forward_arg__ == "Json":
        return "unknown"
    return PLAIN[kind]


def declaration(name, kind, home):
    if not is_typeddict(kind):
        return f"export type {name} = {typescript(kind, home)};\n"
    fields = [
        f"  {field}{'?' if field in kind.__optional_keys__ else ''}: {typescript(hint, home)};\n"
        for field, hint in get_type_hints(kind).items()
    ]
    return f"export interface {name} {{\n{''.join(fields)}}}\n"


def declarations(module):
    """Its TypedDicts, and the names that it annotates as `TypeAlias`."""
    home, aliases = module.__name__, vars(module).get("__annotations__", {})
    own = [
        declaration(name, kind, home)
        for name, kind in vars(module).items()
        if name in aliases or (is_typeddict(kind) and kind.__module__ == home)
    ]
    return "\n".join([f"// Written from {home} by `python -m tests.scene_types`.\n", *own])


def files():
    return {f"{stem(module.__name__)}.d.ts": declarations(module) for module in scene_modules()}


if __name__ == "__main__":
    written = files()  # first, so that a fault in a module deletes nothing
    for old in FOLDER.iterdir():
        old.unlink()
    for name, text in written.items():
        (FOLDER / name).write_text(text, encoding="utf-8")
