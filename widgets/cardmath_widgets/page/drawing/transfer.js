// Files and the clipboard, between the page and the student's own computer.

export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Together the files may take `room` bytes. One that does not fit is sent as its name alone.
export function readFiles(files, room) {
  const read = (file) =>
    new Promise((resolve) => {
      if (file.size > room) return resolve({ name: file.name });
      room -= file.size;
      const reader = new FileReader();
      reader.onloadend = () => resolve({ name: file.name, data: reader.result?.split("base64,")[1] ?? "" });
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

export async function copyText(text, root) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A plain http page has no clipboard object.
    const [area, focused] = [root.appendChild(document.createElement("textarea")), document.activeElement];
    area.value = text;
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    focused.focus({ preventScroll: true });
    return isCopied;
  }
}
