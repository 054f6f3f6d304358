// `cardmath/page_files.py` writes page.js, which also adds every game's felt.
export { mount } from "./mount.js";
