// The outside programs and parsers that npm installs for the slow suites, each set in a folder of
// `.cache`. As a program it installs them all. It imports no package, so that `.ci/run` can start it
// while Deno's are still being installed.
import { existsSync, readFileSync } from "node:fs";
import { inProject } from "../process.ts";
import { folderAt } from "../scratch_folder.ts";
import { installApp } from "./shell.ts";

const TOOLS = {
  "pi": "@earendil-works/pi-coding-agent@1.10.0",
  "netlify": "@netlify/zip-it-and-ship-it@16.6.0 smol-toml@1.9.1",
  "runtimes": "bun@1.5.0 workerd@1.20261211.1",
  "deno-deploy": "deno@2.5.0",
  "chat-parsers": "tdl@8.1.0 prebuilt-tdlib@0.1008065.0 discord-markdown-parser@1.3.1 " +
    "slack-markdown@0.3.0 @flasd/whatsapp-formatting@0.2.0",
};

const installs = new Map<string, Promise<string>>();

/** Gives the `node_modules` of a set of tools, and installs it if it is missing or out of date. */
export function toolsOf(name: keyof typeof TOOLS): Promise<string> {
  return installs.getOrInsertComputed(name, async () => {
    const { path, write } = folderAt(inProject(`.cache/${name}`));
    const record = `${path}/installed.txt`;
    if (!existsSync(record) || readFileSync(record, "utf8") !== TOOLS[name]) {
      await installApp(path, TOOLS[name]);
      write("installed.txt", TOOLS[name]);
    }
    return `${path}/node_modules`;
  });
}

if (import.meta.main) await Promise.all(Object.keys(TOOLS).map(toolsOf));
