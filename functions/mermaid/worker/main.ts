// The program of the worker process. It draws one diagram at a time, and calls its host for the
// browser. Its argument is JSON: the host's process id, and the bounds that it must keep to.
import { channel } from "node:diagnostics_channel";
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { renderChart } from "../../../lib/diagram/chart/render_chart.ts";
import { type DiagramRequest, renderDiagram } from "../../../lib/diagram/render_diagram.ts";
import { environmentFailure, type RenderResult } from "../../../lib/forms/result.ts";
import type { PageRequest } from "../../../lib/forms/html/page_request.ts";
import type { HostRequest } from "../../../lib/forms/host.ts";
import { environmentMessage } from "../environment_error.ts";
import { createTools } from "../tools.ts";
import {
  type BrowserCalls,
  DRAWN_CHANNEL,
  type HostMessage,
  LATE_WASM_TIERING,
  type WorkerMessage,
} from "./messages.ts";
import { startWatchdog } from "./watchdog.ts";

const drawn = channel(DRAWN_CHANNEL);
const watchdog = startWatchdog(JSON.parse(process.argv[2]!));
// Threads start more slowly once a flag has changed, so this waits for ours. Code that is cached
// after such a change is of no use to the next worker.
watchdog.once("online", () => {
  if (!drawn.hasSubscribers) setFlagsFromString(LATE_WASM_TIERING);
});

/** Resolves the call under way. The engine waits for each call before it makes the next. */
let onAnswer: (answer: never) => void;

const page: BrowserCalls = {
  warm: () => call("warm", []),
  measure: (...args) => call("measure", args),
  screenshot: (...args) => call("screenshot", args),
  measureHtml: (...args) => call("measureHtml", args),
  screenshotHtml: (...args) => call("screenshotHtml", args),
};

process.on("message", (json: string) => {
  const message: HostMessage = JSON.parse(json);
  if ("request" in message) draw(message.request).then(send).then(() => watchdog.postMessage(null));
  else onAnswer(message.answer as never);
});

async function draw(request: HostRequest): Promise<WorkerMessage> {
  watchdog.postMessage(process.cpuUsage());
  try {
    const result = "page" in request
      ? await drawPage(request)
      : "chart" in request
      ? await renderChart(request, createTools(page))
      : await renderDiagram(request as DiagramRequest, createTools(page));
    return { result, residentBytes: process.memoryUsage.rss() };
  } catch (error) {
    const message = environmentMessage(error);
    if (!message) return { stack: (error instanceof Error && error.stack) || String(error) };
    const result = environmentFailure(request.form, message);
    return { result, residentBytes: process.memoryUsage.rss() };
  }
}

async function drawPage(request: PageRequest): Promise<RenderResult> {
  // The browser starts while the fonts load.
  await page.warm();
  const { renderPage } = await import("../../../lib/diagram/page/render_page.ts");
  const { createPageTools } = await import("../page_tools.ts");
  return renderPage(request, createPageTools(page));
}

function call<Answer>(name: keyof BrowserCalls, args: unknown[]): Promise<Answer> {
  send({ call: name, args });
  return new Promise((resolve) => onAnswer = resolve);
}

function send(message: WorkerMessage): void {
  if ("result" in message) drawn.publish(undefined);
  process.send!(JSON.stringify(message));
}
