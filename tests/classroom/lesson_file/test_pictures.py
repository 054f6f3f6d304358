"""A lesson's pictures: where they may come from, and how they travel with it."""

from base64 import b64encode

import pytest

import cardmath as cm
from cardmath.classroom.course import checked, topic_from, topic_of
from cardmath.classroom.lesson_file.pictures import MOST_PICTURE_BYTES, with_pictures
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.present.markup import escape
from tests.classroom.lesson_file.test_reading import SMALL, changed
from tests.helpers import ROOT

PNG = (ROOT / "tests" / "data" / "lessons" / "word" / "tree.png").read_bytes()
DATA = f"data:image/png;base64,{b64encode(PNG).decode()}"


@pytest.fixture
def lesson(tmp_path):
    folder = tmp_path / "mine"
    (folder / "my art").mkdir(parents=True)
    for path in ("tree.png", "my art/עץ (1).png", "../outside.png"):
        (folder / path).write_bytes(PNG)

    def opened(prose):
        (folder / "a.md").write_text(changed("# Socks\n", f"# Socks\n{prose}\n"), encoding="utf-8")
        return topic_of(folder / "a.md")

    return opened


@pytest.mark.parametrize(
    "typed",
    [
        "![A tree](tree.png)",
        '![](./tree.png "A title")',
        "![](my art/עץ (1).png)",
        "![](<my art\\עץ (1).png>)",
        "![](my%20art/%D7%A2%D7%A5%20(1).png)",
        "![[tree.png|300]]",
        '<img src="tree.png" alt="A tree" style="zoom:50%;" />',
        "![A tree][one]\n\n[one]: tree.png",
        f"![][image1]\n\n[image1]: <{DATA}>",
        f"![]({DATA})",
    ],
    ids=lambda typed: ascii(typed[:24]),
)
def test_a_picture_travels_inside_the_source_and_html_only_names_it(lesson, typed):
    first = lesson(typed)
    again = topic_from(first.source, "a.md")
    assert again.source == first.source
    for topic in (first, again, topic_from(first.students_source, "a.md")):
        html = as_html(topic.prose("top"))
        assert len(html) < 120
        assert f'src="{DATA}"' in with_pictures(html, topic.pictures)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("bush.png", "not in the lesson's folder"),
        ("my art", "not in the lesson's folder"),
        ("../outside.png", "outside the lesson's folder"),
        ("https://example.test/tree.png", "outside the lesson's folder"),
        ("C:\\Users\\me\\tree.png", "outside the lesson's folder"),
        ("a.md", "not a PNG"),
    ],
)
def test_a_picture_that_cannot_be_had_fails_the_check_and_the_file_opens(lesson, path, cause):
    topic = lesson(f"\n![A tree]({path})")
    assert not topic.pictures
    assert "A tree" in as_html(topic.prose("top"))
    assert "src=" not in with_pictures(as_html(topic.prose("top")), topic.pictures)
    with pytest.raises(cm.CardmathError, match=f"line 3: .*{cause}"):
        checked(topic)


def test_a_link_does_not_lead_out_of_the_folder(lesson, tmp_path):
    try:
        (tmp_path / "mine" / "link.png").symlink_to(tmp_path / "outside.png")
    except OSError:
        pytest.skip("this user may not make links")
    with pytest.raises(cm.CardmathError, match="outside"):
        checked(lesson("![](link.png)"))


def test_the_pictures_have_one_limit_together_and_the_largest_lesson_opens_again(lesson, tmp_path):
    (tmp_path / "mine" / "big.png").write_bytes(PNG.ljust(MOST_PICTURE_BYTES))
    assert topic_from(lesson("![](big.png) ![](big.png)").source.encode(), "a.md").pictures
    with pytest.raises(cm.CardmathError, match=r"line 3: .*3 MB"):
        checked(lesson("![](big.png)\n![](tree.png)"))


def test_a_picture_in_a_comment_or_in_code_is_not_looked_for(lesson):
    assert not lesson("<!-- ![](a.png) --> `![](b.png)`\n```\n![](c.png)\n```").pictures


def test_an_upload_is_matched_by_its_own_name_where_that_is_clear():
    source = changed("A drawer.", "![](art/Tree.png)")
    topic = topic_from(source, "a.md", {"tree.png": PNG})
    assert DATA in with_pictures(escape(topic.text("situation")), topic.pictures)
    with pytest.raises(cm.CardmathError, match="a name of its own"):
        topic_from(changed("Bet?", "![](more/tree.png)", source), "a.md", {"tree.png": PNG})


def test_students_get_no_picture_that_is_for_the_teacher():
    source = f"{SMALL}## For the teacher\n- Teach: ![](key.png)\n"
    topic = topic_from(source, "a.md", {"key.png": PNG})
    assert (len(topic.pictures), topic.students_pictures) == (1, {})
    assert "base64" not in topic.students_source
