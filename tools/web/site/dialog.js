// Shows the program's dialog, and says when the program is busy.

/** @import { Action, Dialog } from "./protocol.js" */

import { find, stage, withText } from "./elements.js";

/** In milliseconds. Shorter work is over before a notice could be read. */
const PATIENCE = 300;

const dialog = find("dialog", HTMLDialogElement);
const link = find("#link", HTMLInputElement);
const copy = find("#copy", HTMLButtonElement);
const busy = find("#busy", HTMLElement);
const task = find("#task", HTMLElement);
const done = find("#done", HTMLProgressElement);
let shownChoices = "";
let shownText = "";

copy.addEventListener("click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Press Ctrl+C or ⌘C";
  }
});

/** @param {(action: Action) => void} act */
export function cancelOnEscape(act) {
  dialog.addEventListener("cancel", () => act("cancel"));
}

/**
 * @param {Dialog | null} wanted
 * @param {(action: Action) => void} act
 */
export function showDialog(wanted, act) {
  if (!wanted) {
    if (dialog.open) dialog.close();
    if (shownText) stage.focus();
    shownText = "";
    return;
  }
  // What has not changed is left alone, so that a selection or a click under way survives.
  if (shownText !== (shownText = JSON.stringify(wanted))) {
    find("#title", HTMLElement).textContent = wanted.title;
    find("#paragraphs", HTMLElement).replaceChildren(...wanted.paragraphs.map((it) => withText("p", it)));
    Object.assign(find("#share", HTMLProgressElement), {
      hidden: wanted.progress === null,
      value: wanted.progress,
    });
    find("#sharing", HTMLElement).hidden = !wanted.link;
    link.value = wanted.link ? `${location.origin}${location.pathname}#${wanted.link}` : "";
    copy.textContent = "Copy";
  }
  if (shownChoices !== (shownChoices = JSON.stringify(wanted.choices))) {
    const buttons = wanted.choices.map(([label, action]) =>
      Object.assign(withText("button", label), { onclick: () => act(action) }),
    );
    find("#choices", HTMLElement).replaceChildren(...buttons);
  }
  if (!dialog.open) {
    dialog.showModal();
    if (wanted.link) link.setSelectionRange(0, link.value.length, "backward");
  }
}

/**
 * @param {string} text
 * @param {number} [share]
 */
export function showProgress(text, share) {
  task.textContent = `${text.slice(0, 200)}…`;
  if (share === undefined) done.removeAttribute("value");
  else done.value = share;
}

/** Returns what to call when the work is done. */
export function beginWork() {
  const timer = setTimeout(() => {
    busy.hidden = false;
    // It would cover the notice. The next frame opens it again, if it is still wanted.
    if (find("#share", HTMLElement).hidden) dialog.close();
  }, PATIENCE);
  return () => {
    clearTimeout(timer);
    busy.hidden = true;
    showProgress("Working");
  };
}

/** @param {string} text */
export function showEnd(text) {
  dialog.close();
  task.textContent = text;
  [busy.hidden, done.hidden] = [false, true];
}
