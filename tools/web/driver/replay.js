// What tools/web/replay runs.

/** @import { FromWorker, ToWorker } from "../site/protocol.js" */

import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { unescape } from "node:querystring";

import { start } from "./chromium.js";

const NAMED_FILE = /\bsim_(?:level|with|scripts|spawn)\s*\(?\s*"([^"]+)"/g;
const BUILT_IN = /^(lab|ground)$/i;
const INPUT = /\.(dat|raw|sep|oni|obj|dae|mtl|png|tga|jpe?g|bmp|xml|bsl)$/i;
/** Beside a named file: as deep as the game's IGMD/level/script.bsl. */
const DEPTH_BESIDE = 3;
const DEPTH_INSIDE = 8;

/**
 * @param {string} folder
 * @param {number} depth
 * @returns {string[]}
 */
function inputsUnder(folder, depth) {
  try {
    return readdirSync(folder).flatMap((name) => {
      const [path, about] = [join(folder, name), statSync(join(folder, name), { throwIfNoEntry: false })];
      if (about?.isDirectory()) return depth > 1 && !name.startsWith(".") ? inputsUnder(path, depth - 1) : [];
      return about?.isFile() && INPUT.test(name) ? [path] : [];
    });
  } catch {
    // If it was needed, onisim names the file that it lacks.
    return [];
  }
}

/** @param {string} recording A page can read only the files that it is given. */
function filesFor(recording) {
  // Without its zeros, UTF-16 is near enough for finding a folder.
  const text = readFileSync(recording, "utf8").replaceAll("\0", "");
  const names = new Set([...text.matchAll(NAMED_FILE)].map(([, name]) => unescape(name)));
  const paths = [...names]
    .filter((name) => !BUILT_IN.test(name))
    .map((name) => resolve(dirname(recording), name));
  const near = paths.flatMap((path) => [
    ...inputsUnder(dirname(path), DEPTH_BESIDE),
    ...inputsUnder(path, DEPTH_INSIDE),
  ]);
  return [...new Set([recording, ...near])];
}

/**
 * Runs in the page.
 * @param {HTMLInputElement} picker
 * @param {string[]} paths
 * @returns {Promise<FromWorker[]>}
 */
function replayInWorker(picker, paths) {
  const worker = new Worker("worker.js", { type: "module" });
  const files = [...(picker.files ?? [])].map((file, index) => ({ file, path: paths[index] }));
  worker.postMessage(/** @satisfies {ToWorker} */ ({ type: "replay", files, path: paths[0] }));
  /** @type {FromWorker[]} */
  const heard = [];
  return new Promise((done, fail) => {
    worker.onerror = () => fail(new Error("the worker did not start"));
    worker.onmessage = ({ data }) =>
      heard.push(data) && ["verdict", "crash"].includes(data.type) && done(heard);
  });
}

/** @param {string} recording */
async function replay(recording) {
  const paths = filesFor(recording);
  const { browser, address, stop } = await start();
  try {
    const page = await browser.newPage();
    // Any page of the site's will do, and this one leaves the processor to the replay.
    await page.goto(`${address}style.css`);
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("input"), { type: "file", multiple: true })),
    );
    await page.setInputFiles("input", paths);
    return await page.locator("input").evaluate(replayInWorker, paths);
  } finally {
    await stop();
  }
}

try {
  if (process.argv.length !== 3) throw new Error("usage: tools/web/replay RECORDING");
  for (const message of await replay(resolve(process.argv[2]))) {
    if (message.type === "say") console.error(message.text);
    if (message.type === "crash") throw new Error(message.cause);
    if (message.type === "verdict") {
      const { hash, ticks, milliseconds, passed } = message.verdict;
      console.error(`${ticks} ticks in ${milliseconds} ms`);
      console.log(hash);
      process.exitCode = passed ? 0 : 1;
    }
  }
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
