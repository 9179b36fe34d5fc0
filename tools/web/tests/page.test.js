// The built site in a real browser, used as a modder would. ONISIM names the native program.
// With SCREENSHOTS set to a folder, it also keeps a picture of each state of the page.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";

import { start } from "../driver/chromium.js";

const root = resolve(import.meta.dirname, "../../..");
const crowd = ["dat", "raw"].map((kind) => join(root, `tests/data/crowd/level2_Final.${kind}`));
const work = mkdtempSync(join(tmpdir(), "onisim-web-"));
const { browser, address, stop } = await start();
after(() => stop().then(() => rmSync(work, { recursive: true })));

const onisim = (...words) =>
  execFileSync(process.env.ONISIM, words, { cwd: work, encoding: "utf8", stdio: "pipe" });
const look = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const hears = (page, text) => page.locator("#log p", { hasText: text }).last().waitFor({ state: "attached" });
const asks = (page, text) => page.locator("dialog[open]", { hasText: text }).waitFor();
const moment = (page) => page.locator("#moment", { hasText: "hash" }).textContent();
const frames = (page) => page.waitForTimeout(400);

async function open(context, url = address) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => {
    const isOwn = request.method() === "GET" && /^[\w.]*$/.test(request.url().replace(address, ""));
    if (!isOwn) faults.push(request.url());
  });
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  await page.waitForFunction(() => document.title.includes(":"));
  return page;
}

/** As the system drops files, and not as a script can. */
async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    if (type === "drop") await look(page, "dragging");
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

async function type(page, line) {
  await page.locator("#panels:focus").waitFor();
  await page.keyboard.press("Backquote");
  await frames(page);
  await page.keyboard.type(`${line}\n`);
  await frames(page);
  await look(page, "console");
  await page.keyboard.press("Escape");
}

async function download(page, action) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 60_000 }), action()]);
  await file.saveAs(join(work, file.suggestedFilename()));
  return join(work, file.suggestedFilename());
}

async function share(page) {
  await press(page, "Share");
  await asks(page, "Share this moment");
  await look(page, "share");
  const link = await page.getByLabel("The link").inputValue();
  await press(page, "Close");
  await page.locator("#panels:focus").waitFor();
  return link;
}

test("a level is dropped, walked in, edited and exported, and a link leads to the same hash", async (context) => {
  const page = await open(context);
  await frames(page);
  await look(page, "lab");
  await drop(page, crowd);
  await page.waitForFunction(() => document.title.endsWith("crowd"));
  await page.keyboard.press("w", { delay: 700 });
  await page.mouse.click(600, 120);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.move(700, 120, { steps: 5 });
  await frames(page);
  await look(page, "playing");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => !document.pointerLockElement);
  await drop(page, [join(root, "data/examples/crate.obj")]);
  await hears(page, "(crate)");
  await type(page, 'sim_remove 101; ob_show_debug = 1; sim_pause 1; dprint "<b>done</b>"');
  await hears(page, "<b>done</b>");
  const shown = await moment(page);
  await look(page, "inspector");

  const recording = await download(page, () => press(page, "Save recording"));
  const text = readFileSync(recording, "utf8");
  assert.match(text, /"forward"/);
  assert.match(text, /" -[\d.]+ 0 "/, "the mouse has turned the player");
  for (const file of [...crowd, join(root, "data/examples/crate.obj")])
    writeFileSync(join(work, basename(file)), readFileSync(file));
  assert.ok(shown.endsWith(JSON.parse(onisim("run", recording, "--json")).hash));

  const link = await share(page);

  await drop(page, [join(root, "tests/data/court/built")]);
  await asks(page, "Discard your edits?");
  await look(page, "discard");
  await press(page, "Keep working");

  const zip = await download(page, () => type(page, 'sim_export "out"'));
  execFileSync("python3", ["-m", "zipfile", "-e", zip, work]);
  const { objects } = JSON.parse(onisim("info", crowd[0], "--with", "out", "--json"));
  assert.deepEqual(
    [101, 102].map((id) => objects.some((it) => it.script_id === id)),
    [false, true],
  );
  assert.ok(objects.some((it) => JSON.stringify(it).includes("crate")));

  const reader = await open(context, link);
  await asks(reader, "level2_Final.dat");
  await look(reader, "wanted");
  await drop(reader, [join(root, "tests/data/crowd")]);
  assert.equal(await moment(reader), shown);
  await look(reader, "followed");
  assert.equal(await reader.locator("dialog[open]").count(), 0);
});

test("bad files give messages and leave the lab alone, long work shows progress, and leaving asks", async (context) => {
  const page = await open(context);
  await page.keyboard.press("p");
  const before = await moment(page);
  const [huge, markup] = ["level9_Final.dat", "<img src=x>.xml"].map((name) => join(work, name));
  for (const file of [huge, markup]) writeFileSync(file, "<");
  truncateSync(huge, 5e9);
  const master = join(root, "data/examples/court");
  for (const [file, cause] of [
    [huge, "limit of 512 MB"],
    [markup, "<img src=x>.xml"],
    [master, "a browser cannot run"],
  ]) {
    await drop(page, [file]);
    await asks(page, cause);
    await look(page, `refused-${basename(file).slice(-3)}`);
    await page.keyboard.press("Escape");
    await frames(page);
  }
  assert.equal(await moment(page), before);

  await press(page, "Help");
  await asks(page, "nothing is uploaded");
  await look(page, "help");
  await press(page, "Close");
  await press(page, "Reports…");
  await asks(page, "Download a report");
  await look(page, "reports");
  const report = await download(page, async () => {
    await press(page, "Check and walk");
    await page.locator("#busy:visible", { hasText: "places found" }).waitFor();
    await look(page, "busy");
  });
  assert.match(readFileSync(report, "utf8"), /falls-out-of-world/);

  await type(page, "sim_fit 145");
  await hears(page, "object 145");
  await frames(page);
  const [leaving] = await Promise.all([
    page.waitForEvent("dialog"),
    page.evaluate(() => void setTimeout(() => location.reload())),
  ]);
  assert.equal(leaving.type(), "beforeunload");
  await Promise.all([page.waitForEvent("load"), leaving.accept()]);
});

test("the pinned recordings replay with the native hashes, and one that is changed fails", () => {
  const replay = (file) => spawnSync(join(root, "tools/web/replay"), [file], { encoding: "utf8" });
  const all = spawnSync(join(root, "tools/replay"), ["--each", join(root, "tools/web/replay")], {
    cwd: work,
    encoding: "utf8",
  });
  assert.equal(all.status, 0, all.stderr);
  const text = readFileSync(join(root, "tests/recordings/props.oniconsole"), "utf8");
  assert.ok(all.stdout.includes(/sim_hash "(\w+)"/.exec(text)[1]));
  writeFileSync(join(work, "changed.oniconsole"), text.replace("sim_play", "goto 0 0 9\nsim_play"));
  assert.equal(replay(join(work, "changed.oniconsole")).status, 1);
});
