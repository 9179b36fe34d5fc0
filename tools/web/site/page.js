// Asks the worker for one frame after another, and shows each.

/** @import { Action, FromWorker, PageEvent, Reply, ToWorker } from "./protocol.js" */

import { beginWork, cancelOnEscape, showDialog, showEnd, showProgress } from "./dialog.js";
import { find, stage, withText } from "./elements.js";
import { passOnFiles, passOnKeysAndMouse, pickers } from "./input.js";

const LINES_LOGGED = 100;

const worker = new Worker("worker.js", { type: "module" });
const scene = find("#scene", HTMLCanvasElement);
const log = find("#log", HTMLElement);
/** @type {PageEvent[]} */
const events = [];
/** @type {Reply | undefined} */
let last;
/** Set while the worker owes a frame. @type {(() => void) | undefined} */
let endWork;
let isFrameDue = false;
let hasCrashed = false;

/** @param {PageEvent} event */
function send(event) {
  if (!hasCrashed) events.push(event);
}

/** @param {Action} action */
function act(action) {
  if (action === "pickFiles" || action === "pickFolder") pickers[action].click();
  else send({ type: "action", action });
  stage.focus();
}

function askForFrame() {
  if (endWork || !isFrameDue) return;
  [endWork, isFrameDue] = [beginWork(), false];
  /** @type {[number, number]} */
  const size = [Math.max(stage.clientWidth, 1), Math.max(stage.clientHeight, 1)];
  worker.postMessage(
    /** @satisfies {ToWorker} */ ({ type: "frame", size, density: devicePixelRatio, events }),
  );
  events.length = 0;
}

function keepPace() {
  isFrameDue = true;
  askForFrame();
  requestAnimationFrame(keepPace);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 * @param {ArrayBuffer} pixels
 * @param {number[]} part
 */
function paint(canvas, [width, height], pixels, [left, top, columns]) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  if (columns > 0)
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), columns), left, top);
}

/** @param {Reply} reply */
function obey(reply) {
  const [left, top, width, height] = reply.place.map((length) => `${length}px`);
  Object.assign(scene.style, { left, top, width, height });
  stage.style.cursor = reply.hasMouse ? "none" : reply.cursor;
  if (reply.level !== last?.level) document.title = `onisim: ${reply.level}`;
  const moment = reply.isPaused ? `tick ${reply.tick}, hash ${reply.hash}` : "";
  const output = find("#moment", HTMLOutputElement);
  if (output.value !== moment) output.value = moment;
  // Where the browser refuses, the mouse still turns the view as far as the screen goes.
  if (reply.hasMouse && !last?.hasMouse) Promise.resolve(stage.requestPointerLock()).catch(() => {});
  if (!reply.hasMouse && document.pointerLockElement) document.exitPointerLock();
  if (reply.copied) navigator.clipboard?.writeText(reply.copied).catch(() => {});
  if (reply.picksFiles) act("pickFiles");
  // An answer that is on its way would otherwise see its dialog come back.
  if (!events.some(({ type }) => type === "action")) showDialog(reply.dialog, act);
  last = reply;
}

/** @param {string} name @param {ArrayBuffer} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} cause */
function crash(cause) {
  if (hasCrashed) return;
  hasCrashed = true;
  endWork?.();
  endWork = () => {};
  document.exitPointerLock();
  showEnd(
    `onisim has stopped. Reload the page to start again; it needs a browser of 2024 or later.\n\n${cause}`,
  );
}

function followLink() {
  if (location.hash.length > 1) send({ type: "link", text: location.hash.slice(1) });
}

worker.addEventListener("error", (event) => crash(event.message ?? "Its files could not be loaded."));
worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
  switch (data.type) {
    case "frame":
      endWork?.();
      endWork = undefined;
      obey(data.reply);
      // The worker draws the next while this one is shown.
      askForFrame();
      paint(scene, data.reply.scene, data.scene, [0, 0, data.reply.scene[0]]);
      return paint(stage, data.reply.panels, data.panels, data.reply.damage);
    case "say":
      if (log.childElementCount >= LINES_LOGGED) log.firstChild?.remove();
      return log.append(withText("p", data.text));
    case "progress":
      return showProgress(data.task, data.share);
    case "download":
      return download(data.name, data.bytes);
    case "crash":
      return crash(data.cause);
  }
});

for (const button of document.querySelectorAll("button")) {
  const { action } = button.dataset;
  if (action) button.addEventListener("click", () => act(action));
}
addEventListener("hashchange", followLink);
addEventListener("beforeunload", (event) => {
  // In play, the action key and the forward key together are the browser's Ctrl+W.
  if (!hasCrashed && (last?.hasUnexportedWork || last?.hasMouse)) event.preventDefault();
});
cancelOnEscape(act);
passOnKeysAndMouse(send);
passOnFiles(send, (listing) =>
  listing.catch((error) => alert(`The folder cannot be read: ${error}`)).finally(beginWork()),
);
showProgress("Loading onisim");
followLink();
stage.focus();
keepPace();
