import type { Browser, JSHandle, Page } from "puppeteer-core";
import { EnvironmentError } from "../environment_error.ts";
import { cannotStart } from "./cannot_start.ts";
import { createSampler, type Sampler } from "./create_sampler.ts";
import type { BrowserSource } from "./executable.ts";
import { CONTENT_POLICY } from "../../../lib/forms/html/content_policy.ts";

/** One browser and one page, started when first needed and replaced when they fail. */
export interface BrowserSession {
  /** Runs work in the page, and once more in a new browser if it fails. Calls must not overlap. */
  use<Value>(work: (tab: Tab) => Promise<Value>, signal: AbortSignal): Promise<Value>;
  /** Starts the browser without waiting for it. */
  warm(): void;
  /** Ends the browser at once. The next use starts another. */
  kill(): Promise<void>;
}

/** The browser's page, which can load nothing from the network. */
export interface Tab {
  page: Page;
  sampler: JSHandle<Sampler>;
  /** The browser's version, such as `HeadlessChrome/158.0.1.2`. */
  version: string;
}

/** Which browser to use, for how long, and whom to tell when it starts. */
export interface BrowserSessionOptions extends BrowserSource {
  /** How often a page is used before it is replaced. It keeps all fonts shown, so its memory grows. */
  maxPageUses?: number;
  onStart?(): void;
}

interface RunningBrowser {
  browser: Promise<Browser>;
  tab: Promise<Tab>;
  uses: number;
  killer: AbortController;
}

const EXIT_WAIT_MS = 3000;
const BLANK = `<!doctype html>${CONTENT_POLICY}` +
  "<style>body { margin: 0 } svg { display: block }</style>";
// No name or address resolves, so nothing can be fetched even if the page's policy were to fail.
const OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"];

/** Makes a session. The browser is not started until it is used. */
export function createSession(
  { executablePath, archives, maxPageUses = 25, onStart }: BrowserSessionOptions,
): BrowserSession {
  let running: RunningBrowser | undefined;

  const start = (): RunningBrowser => {
    onStart?.();
    const killer = new AbortController();
    const browser = import("./launch.ts").then(async ({ launchBrowser, unref }) => {
      const launched = await launchBrowser({
        executablePath,
        archives,
        flags: OFFLINE,
        signal: killer.signal,
      });
      unref(launched);
      await onCrash(launched, () => killer.abort());
      return launched;
    }).catch((cause) => Promise.reject(cannotStart(cause, executablePath)));
    const tab = browser.then(firstTab);
    // A failure is reported to whoever uses the tab. After a warm-up there may be no such caller.
    tab.catch(() => {});
    return { browser, tab, uses: 0, killer };
  };

  const kill = async (): Promise<void> => {
    const ending = running;
    running = undefined;
    ending?.killer.abort();
    // Closing waits for the exit and removes the profile. The timer keeps us alive that long.
    const timeout = Promise.withResolvers<void>();
    const timer = setTimeout(timeout.resolve, EXIT_WAIT_MS);
    const closed = ending?.browser.then((browser) => browser.close()).catch(() => {});
    await Promise.race([closed, timeout.promise]);
    clearTimeout(timer);
  };

  const attempt = async <Value>(work: (tab: Tab) => Promise<Value>): Promise<Value> => {
    const current = running ??= start();
    if (++current.uses % maxPageUses === 0) current.tab = current.browser.then(freshTab);
    return work(await current.tab);
  };

  return {
    warm: () => void (running ??= start()),
    kill,
    async use(work, signal) {
      for (let tries = 1;; tries++) {
        signal.throwIfAborted();
        // The browser itself does not keep this process alive.
        const hold = setInterval(() => {}, 60_000);
        try {
          return await attempt(work);
        } catch (cause) {
          await kill();
          if (tries < 2) continue;
          if (cause instanceof EnvironmentError) throw cause;
          throw new EnvironmentError("The browser failed twice in a row. Try again.", { cause });
        } finally {
          clearInterval(hold);
        }
      }
    },
  };
}

/**
 * Calls back when the process of any page dies. Calls to such a page are never answered, so the
 * browser has to be ended for them to fail.
 */
async function onCrash(browser: Browser, callback: () => void): Promise<void> {
  const devTools = await browser.target().createCDPSession();
  devTools.on("Target.targetCrashed", callback);
  await devTools.send("Target.setDiscoverTargets", { discover: true });
}

/** Takes the blank page that the browser starts with, since each page is a process. */
async function firstTab(browser: Browser): Promise<Tab> {
  const [page] = await browser.pages();
  return await tabOf(page ?? await browser.newPage());
}

/** Opens a page, and closes all others. */
async function freshTab(browser: Browser): Promise<Tab> {
  const old = await browser.pages();
  const page = await browser.newPage();
  await Promise.all(old.map((each) => each.close()));
  return await tabOf(page);
}

async function tabOf(page: Page): Promise<Tab> {
  const [version] = await Promise.all([page.browser().version(), page.setContent(BLANK)]);
  return { page, sampler: await page.evaluateHandle(createSampler), version };
}
