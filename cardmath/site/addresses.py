"""Where things are on the site, from its first page."""

from urllib.parse import quote


def page_file(notebook: str) -> str:
    return f"pages/{notebook.removesuffix('.ipynb')}.html"


def notebook_address(notebook: str) -> str:
    """For a notebook that has a page, this leads on to the page, unless "&code" is added."""
    return f"lite/notebooks/index.html?path={quote(notebook)}"


def in_a_script(json_text: str) -> str:
    """No text in it can then close the script element."""
    return json_text.replace("<", "\\u003c")
