// Runs the program off the page's thread, where it may take long and read files without waiting.

/** @import { FromWorker, Given, ToWorker } from "./protocol.js" */

import load, { App, replay } from "./onisim.js";

/** @type {File[]} */
const files = [];
/** @type {App | undefined} */
let app;
const loaded = load();

/** @param {FromWorker} message @param {ArrayBuffer[]} transfer */
function tell(message, transfer = []) {
  self.postMessage(message, { transfer });
}

/** @param {Uint8Array} bytes A copy out of the module's memory. */
function bufferOf(bytes) {
  return /** @type {ArrayBuffer} */ (bytes.buffer);
}

/** @param {Given[]} given */
function numbered(given) {
  return given.map(({ path, file }) => ({ path, size: file.size, number: files.push(file) - 1 }));
}

// What tools/web/src/lib.rs imports.
const host = {
  now: () => performance.now(),
  /** @param {number} file @param {number} start @param {number} end */
  read(file, start, end) {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(files[file].slice(start, end)));
    } catch {
      return undefined;
    }
  },
  /** @param {string} name @param {Uint8Array} bytes */
  download: (name, bytes) => tell({ type: "download", name, bytes: bufferOf(bytes) }, [bufferOf(bytes)]),
  /** @param {string} task @param {number | undefined} share */
  progress: (task, share) => tell({ type: "progress", task, share }),
  /** @param {string} text */
  say: (text) => tell({ type: "say", text }),
  /** @param {string} cause */
  crash: (cause) => tell({ type: "crash", cause }),
};
Object.assign(self, { host });

/** @param {ToWorker} message */
function answer(message) {
  if (message.type === "replay") {
    const verdict = replay(JSON.stringify(numbered(message.files)), message.path);
    return tell({ type: "verdict", verdict: JSON.parse(verdict) });
  }
  app ??= new App();
  const events = message.events.map((it) =>
    it.type === "files" ? { ...it, files: numbered(it.files) } : it,
  );
  const reply = JSON.parse(app.frame(JSON.stringify({ ...message, events })));
  const [scene, panels] = [app.scene(), app.panels()].map(bufferOf);
  tell({ type: "frame", reply, scene, panels }, [scene, panels]);
}

self.addEventListener("message", ({ data }) => {
  loaded.then(() => answer(data)).catch((error) => host.crash(String(error)));
});
