// The site on a free port of the loopback address, and a headless Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Chromium was not found; install it, or name it in the variable CHROMIUM");
  return found;
}

export async function start() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  const server = spawn(join(import.meta.dirname, "../serve"), ["0"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [greeting] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = /http:[^)]+/.exec(String(greeting))?.[0];
  const stop = () => browser.close().finally(() => server.kill());
  if (!address) {
    await stop();
    throw new Error("tools/web/serve did not start");
  }
  return { browser, address, stop };
}
