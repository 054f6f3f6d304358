// @ts-check
// Files and the clipboard, between the page and the student's own computer.

/** @param {string} name @param {BlobPart} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Together the files may take `room` bytes. One that does not fit is sent as its name alone.
 * @param {File[]} files
 * @returns {Promise<{ name: string, data?: string }[]>}
 */
export function readFiles(files, room = Infinity) {
  let left = room;
  return Promise.all(
    files.map(async (file) => {
      if (file.size > left) return { name: file.name };
      left -= file.size;
      return { name: file.name, data: await base64Of(file) };
    }),
  );
}

/** @param {File} file @returns {Promise<string>} which is empty if the file cannot be read */
function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

/** @param {string} text @param {Element} root @returns {Promise<boolean>} whether it was copied */
export async function copyText(text, root) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A plain http page has no clipboard object.
    const focused = document.activeElement;
    const area = root.appendChild(document.createElement("textarea"));
    area.value = text;
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    return isCopied;
  }
}
