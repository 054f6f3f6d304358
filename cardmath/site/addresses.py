"""Where things are on the site, from its first page.

What is under `TEACHER` is served only from the teacher's folder. `private` is that folder's name
for a teacher's page, and is empty for a student's.
"""

from urllib.parse import quote

TEACHER = "teacher/"


def page_file(notebook: str, private: str) -> str:
    stem = notebook.removesuffix(".ipynb")
    return f"{private}/{stem.removeprefix(TEACHER)}.html" if private else f"pages/{stem}.html"


def notebook_address(notebook: str, private: str) -> str:
    """For a student's notebook that has a page, this leads on to it, unless "&code" is added."""
    address = f"lite/notebooks/index.html?path={quote(notebook)}"
    return f"{address}&teacher={private}" if private else address


def file_address(path: str, private: str) -> str:
    return f"{private if private and path.startswith(TEACHER) else 'lite'}/files/{quote(path)}"


def in_a_script(json_text: str) -> str:
    """No text in it can then close the script element."""
    return json_text.replace("<", "\\u003c")
