"""What axe finds in the way of a disabled user, on a page that is at rest."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

# Text that is caught as it fades in has too little contrast.
HOLD_STILL = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { animation: none !important; transition: none !important; }");
    document.adoptedStyleSheets.push(sheet);
}"""


def faults(page, within=None):
    expect(page.locator(".cm-ready[aria-disabled]")).to_have_count(0)
    page.evaluate(HOLD_STILL)
    found = Axe().run(page, context=within).response["violations"]
    page.evaluate("() => void document.adoptedStyleSheets.pop()")
    return [(each["impact"], each["id"], each["nodes"][0]["html"][:120]) for each in found]


def serious_faults(page, within=".cm-root"):
    return [fault for fault in faults(page, within) if fault[0] in ("serious", "critical")]
