// Passes on the keys, the mouse and the files that the user gives. The program decides what they mean.

/** @import { Given, PageEvent } from "./protocol.js" */

import { find, stage } from "./elements.js";

const FIELDS = `type code key repeat altKey ctrlKey metaKey shiftKey button
  movementX movementY deltaX deltaY deltaMode`.split(/\s+/);

export const pickers = {
  pickFiles: find("#files", HTMLInputElement),
  pickFolder: find("#folder", HTMLInputElement),
};

/** @param {string} text JSON cannot carry half of a surrogate pair to Rust. */
const whole = (text) => text.toWellFormed();

/** @param {KeyboardEvent} event */
function isTheBrowsers({ code, ctrlKey, metaKey, altKey, shiftKey }) {
  const isShortcut = metaKey || (ctrlKey && !altKey && !document.pointerLockElement);
  // These are the game's with its action key, or the console's, and would open a dialog of the browser's.
  const isOurs = /^(Key[ADSZ]|Arrow.*|Backspace)$/.test(code);
  return ["F5", "F11"].includes(code) || (isShortcut && !isOurs) || (shiftKey && code === "Tab");
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Given[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((done, fail) =>
      /** @type {FileSystemFileEntry} */ (entry).file(done, fail),
    );
    return [{ path: whole(entry.fullPath), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Given[][][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat(2);
    found.push(await Promise.all(batch.map(filesUnder)));
  }
}

/** @param {File} file */
function given(file) {
  return { path: whole(file.webkitRelativePath || file.name), file };
}

/** @param {DataTransferItem} item It is emptied once the event is over, so it is read at once. */
function filesOf(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  return entry?.isDirectory ? filesUnder(entry) : file ? [given(file)] : [];
}

/** @param {(event: PageEvent) => void} send */
export function passOnKeysAndMouse(send) {
  /** @param {Event} event */
  const pass = (event) => {
    const input = Object.fromEntries(FIELDS.map((field) => [field, Reflect.get(event, field)]));
    if (event instanceof MouseEvent) {
      const { left, top } = stage.getBoundingClientRect();
      Object.assign(input, { x: event.clientX - left, y: event.clientY - top });
    } else if (event instanceof ClipboardEvent) {
      input.text = whole(event.clipboardData?.getData("text") ?? "");
    }
    send({ type: "input", input });
  };
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    stage.addEventListener(type, (event) => {
      if (!isTheBrowsers(event)) event.preventDefault();
      pass(event);
    });
  }
  for (const type of ["wheel", "contextmenu"]) {
    stage.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  for (const type of ["mousedown", "wheel", "blur"]) stage.addEventListener(type, pass);
  // A drag goes on outside the stage.
  for (const type of ["mousemove", "mouseup", "paste", "copy", "cut"]) {
    document.addEventListener(type, (event) => document.querySelector("dialog[open]") || pass(event));
  }
  document.addEventListener("pointerlockchange", (event) => document.pointerLockElement || pass(event));
}

/**
 * @param {(event: PageEvent) => void} send
 * @param {(listing: Promise<void>) => unknown} wait
 */
export function passOnFiles(send, wait) {
  const target = find("#target", HTMLElement);
  /** @param {Given[]} files */
  const sendFiles = (files) => send({ type: "files", files });
  for (const picker of Object.values(pickers)) {
    picker.addEventListener("change", () => {
      sendFiles([...(picker.files ?? [])].map(given));
      // So that the same file can be picked again after a save.
      picker.value = "";
    });
  }
  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      target.hidden = !event.dataTransfer?.types.includes("Files");
    });
  }
  document.addEventListener("dragleave", (event) => event.relatedTarget || (target.hidden = true));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    target.hidden = true;
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (items.length > 0) wait(Promise.all(items.map(filesOf)).then((all) => sendFiles(all.flat())));
  });
}
