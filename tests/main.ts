// `deno task test [SUITE...]`: runs the suites side by side, each in a process of its own.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { findBrowser } from "../functions/mermaid/browser/find_browser.ts";
import { consumeStream } from "../lib/stream/consume_stream.ts";
import { inProject, INSTALLED } from "./process.ts";

/**
 * The test files of each suite. A file belongs to the first that matches it. A suite's files share
 * their modules, their compiled code and their browser, and they run one after another. The suites
 * start in this order: the longest, then those that often wait, and last the short ones.
 */
const FILES = {
  pictures: /^mermaid\/(?!in_process_host|worker\/|browser\/)|^diagram\/|^compose\/(browser|page)_/,
  service: /^(edge|mcp|smoke)\/|^(dev|serve)_test/,
  messages: /^(compose|deliver|destinations|events)\//,
  command: /^(cli|released)\//,
  senders: /^senders\//,
  manual: /^(docs|action)\//,
  // These kill the browsers and workers that they find below their own process.
  hosts: /^mermaid\//,
  library: /^(?!log\/)/,
  logs: /./,
};

const paths = readdirSync(inProject("tests"), { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll("\\", "/")).filter((path) => path.endsWith("_test.ts")).sort();
const files = Object.groupBy(
  paths,
  (path) => Object.entries(FILES).find(([, pattern]) => pattern.test(path))![0],
);

const together = (paths: string[]): string[] => ["tests/suite.ts", "--", ...paths];

/** The arguments of `deno test` for each suite that runs by default. */
const USUAL: Record<string, string[]> = Object.fromEntries(
  Object.keys(FILES).map((name) => [name, together(files[name]!)]),
);

/** The same with those that install much, and run only when they are named. */
const SUITES: Record<string, string[]> = {
  ...USUAL,
  chat: ["tests/chat/main.ts"],
  package: together(["npm", "bundle", "netlify"].map((name) => `package/${name}_check.ts`)),
  deploy: ["tests/package/deploy_check.ts"],
};

// Most code runs too briefly in a test for V8's last compiler to earn back its own time.
const V8_FLAGS = "--v8-flags=--no-turbofan";

const LOAD_DEADLINE_MS = 60_000;

const total = { passed: 0, failed: 0 };
const failedSuites: string[] = [];

/** Runs a suite, prints its lines under its name, and adds its counts to the total. */
async function runSuite(name: string, { mayRestart = name in USUAL } = {}): Promise<void> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["test", "-A", "--no-check", INSTALLED, V8_FLAGS, ...SUITES[name]!],
    cwd: inProject(""),
    stdin: "null",
    stdout: "piped",
  }).spawn();
  // Deno can deadlock, rarely, while it loads the files. No test has run then, so it starts again.
  let isStuck = false;
  const watch = setTimeout(() => {
    isStuck = mayRestart;
    if (isStuck) child.kill("SIGKILL");
  }, LOAD_DEADLINE_MS);
  const onLine = (line: string): void => {
    if (/running \d+ test/.test(line)) clearTimeout(watch);
    console.log(`${name.padEnd(8)} ${line}`);
    const [, passed = 0, failed = 0] = / \| (\d+) passed.* \| (\d+) failed/.exec(line) ?? [];
    total.passed += Number(passed);
    total.failed += Number(failed);
  };
  const [{ success }] = await Promise.all([child.status, consumeStream(child.stdout, { onLine })]);
  clearTimeout(watch);
  if (isStuck) return await runSuite(name, { mayRestart: false });
  if (!success) failedSuites.push(name);
}

const waiting = Deno.args.length > 0 ? [...Deno.args] : Object.keys(USUAL);
const unknown = waiting.find((name) => !Object.hasOwn(SUITES, name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". There are: ${Object.keys(SUITES).join(", ")}.`);
  Deno.exit(2);
}

// This unpacks the browser, which each suite would otherwise do at the same moment. If there is none,
// the tests that need it say so.
await findBrowser({}).catch(() => {});

// Three more than there are cores, since a suite often waits for a timer or a server.
await Promise.all(Array.from({ length: availableParallelism() + 3 }, async () => {
  while (waiting.length > 0) await runSuite(waiting.shift()!);
}));

const outcome = failedSuites.length === 0 ? "ok" : `FAILED in ${failedSuites.join(", ")}`;
console.log(`\n${outcome} | ${total.passed} passed | ${total.failed} failed`);
Deno.exitCode = failedSuites.length === 0 ? 0 : 1;
