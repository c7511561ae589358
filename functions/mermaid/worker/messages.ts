import type { HostRequest } from "../../../lib/forms/host.ts";
import type { RenderResult } from "../../../lib/forms/result.ts";
import type { HtmlPage } from "../browser/html_page.ts";
import type { SvgPage } from "../browser/svg_page.ts";

/** The diagnostics channel on which a worker tells of each result, for its code to be cached. */
export const DRAWN_CHANNEL = "show-me:drawn";

/** V8 would optimise the fonts' WebAssembly during the first diagram, which adds half to its cost. */
export const LATE_WASM_TIERING = "--wasm-tiering-budget=1000000000";

/** All that a worker can ask of the browser. */
export type BrowserCalls = SvgPage & HtmlPage;

/** From the host: a diagram or a page to draw, or the page's answer to the worker's last call. */
export type HostMessage = { request: HostRequest } | { answer: unknown };

/** From the worker: a call of the page, the diagram's result, or the stack of an error in our code. */
export type WorkerMessage =
  | { call: keyof BrowserCalls; args: unknown[] }
  | { result: RenderResult; residentBytes: number }
  | { stack: string };
