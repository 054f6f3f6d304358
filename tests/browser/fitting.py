"""Whether a table fits its screen, as a list of what is wrong with it."""

_FIND_FAULTS = """table => {
    const all = (selector) => [...table.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect();
    const name = (node) => node.ariaLabel || node.textContent || node.className;
    const isInside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const faults = [];
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    if (!isInside(box(table), screen)) faults.push("the table is not all on the screen");
    const parts = all(`.cm-frame > .cm-bar button, .cm-tabs button, .cm-plate, .cm-spot, .cm-dial,
        .cm-buttons > button, .cm-stepper > *, .cm-prompt, .cm-fan, .cm-pile .cm-note`)
        .filter((node) => !node.closest(".cm-side, .cm-sheet") && box(node).width);
    parts.forEach((node, index) => {
        if (!isInside(box(node), box(table))) faults.push(`${name(node)} sticks out`);
        for (const other of parts.slice(0, index).filter((each) => overlap(box(each), box(node)))) {
            faults.push(`${name(node)} lies on ${name(other)}`);
        }
    });
    for (const node of all(".cm-buttons > button, .cm-tool, .cm-prompt strong")) {
        const isCut = node.scrollWidth > node.clientWidth + 1
            || (node.matches("button") && node.scrollHeight > node.clientHeight + 1);
        if (isCut) faults.push(`${name(node)} is cut off`);
    }
    for (const card of table.querySelector(".cm-sheet") ? [] : all(".cm-mine .cm-spot")) {
        const { x, y, width, height } = box(card);
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!card.contains(top)) faults.push(`${name(card)} is hidden`);
    }
    return faults;
}"""


def misfits(table):
    """Call it with motion reduced, since a card in flight lies on others."""
    return table.evaluate(_FIND_FAULTS)
