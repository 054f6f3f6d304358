from tests import scene_types


def test_the_pages_types_are_those_of_python():
    kept = {path.name: path.read_text(encoding="utf-8") for path in scene_types.FOLDER.iterdir()}
    assert kept == scene_types.files(), "Run `python -m tests.scene_types`."
    assert len(kept) == len(scene_types.scene_modules())
