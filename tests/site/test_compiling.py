from cardmath.site import compiling


def test_without_node_the_sources_are_used_and_the_build_says_so(monkeypatch, capsys):
    monkeypatch.setattr(compiling.shutil, "which", lambda _: None)
    sources = {"cardmath/a.py": b"import json"}
    assert compiling.with_bytecode(sources, compiling.bytecode_of_cardmath(sources)) == sources
    assert "Node.js" in capsys.readouterr().out
