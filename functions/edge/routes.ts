import { nextTurn } from "../http/turns.ts";
import type { Exchange } from "./exchange.ts";
import { NDJSON } from "./negotiate.ts";
import type { Operation } from "./operation.ts";
import renderRoute, { ARTIFACT_TYPES } from "./routes/render.ts";

/** Answers one route's requests. Each file in routes/ has one as its default export. */
type RouteHandler = (request: Request, exchange: Exchange) => Response | Promise<Response>;

/** A route has one method. One with an `operation` is part of the API, and is in /openapi.json. */
interface Route {
  method: "GET" | "POST";
  path: string;
  handle: RouteHandler;
  operation?: Operation;
}

/** Routes load one at a time, with a gap for requests. Together they would take half a second. */
let lastLoad: Promise<unknown> = Promise.resolve();

/**
 * Loads a route when it is first asked for. The path is in a variable on purpose: before it starts,
 * Deno reads every module behind an `import()` that it can follow, and that doubles the cold start.
 */
function lazy(name: string): RouteHandler {
  let handler: RouteHandler | undefined;
  let loading: Promise<{ default: RouteHandler }> | undefined;
  const file = `./routes/${name}.ts`;
  return async (request, exchange) => {
    if (!handler) {
      loading ??= lastLoad = lastLoad.then(nextTurn, nextTurn).then(() => import(file));
      handler = (await loading).default;
      // The requests that came meanwhile would all run at once, in code that is still slow.
      await nextTurn();
    }
    return handler(request, exchange);
  };
}

/** Every route, for the router and for OpenAPI. */
export const ROUTES: Route[] = [
  {
    method: "POST",
    path: "/v1/render",
    handle: renderRoute,
    operation: {
      id: "render",
      summary: "Draw a form and check the finished output.",
      body: { json: "RenderRequest" },
      answer: { json: "RenderResult", types: [...ARTIFACT_TYPES.keys()], isVerdict: true },
    },
  },
  {
    method: "GET",
    path: "/v1/forms",
    handle: lazy("forms"),
    operation: {
      id: "listForms",
      summary: "List the forms.",
      answer: { json: "Forms", description: "The forms." },
    },
  },
  {
    method: "GET",
    path: "/v1/forms/:form",
    handle: lazy("forms"),
    operation: {
      id: "describeForm",
      summary: "One form's JSON Schema, limits and examples.",
      parameters: "form",
      answer: { json: "FormDescription", description: "The form." },
    },
  },
  {
    method: "POST",
    path: "/v1/split",
    handle: lazy("split"),
    operation: {
      id: "split",
      summary: "Split text into parts that each fit and display alone.",
      parameters: "splitOptions",
      body: { json: "SplitRequest", types: ["text/markdown", "text/plain"] },
      answer: { json: "SplitResult", types: [NDJSON], isVerdict: true },
    },
  },
  {
    method: "GET",
    path: "/v1/destinations",
    handle: lazy("destinations"),
    operation: {
      id: "listDestinations",
      summary: "The limit and dialect of each destination.",
      answer: { json: "Destinations", description: "The destinations." },
    },
  },
  {
    method: "POST",
    path: "/v1/compose",
    handle: lazy("compose"),
    operation: {
      id: "compose",
      summary: "Turn labelled items into messages for a destination.",
      body: { json: "ComposeRequest" },
      answer: { json: "ComposeResult", isVerdict: true },
    },
  },
  {
    method: "POST",
    path: "/v1/drain",
    handle: lazy("drain"),
    operation: {
      id: "drain",
      summary: "Decode bytes into text, or into lines as they arrive.",
      parameters: "drainOptions",
      body: { types: ["application/octet-stream"] },
      answer: { json: "Drained", types: [NDJSON], description: "The text and its counts." },
    },
  },
  {
    method: "POST",
    path: "/mcp",
    handle: lazy("mcp"),
    operation: {
      id: "mcp",
      summary: "The Model Context Protocol, stateless.",
      body: { json: "JsonRpc" },
      answer: { json: "JsonRpc", types: ["text/event-stream"], description: "The reply." },
      otherAnswers: {
        202: { description: "A notification was taken." },
        "4XX": {
          description: "A refusal, by the protocol or by the service.",
          json: "JsonRpc",
          orProblem: true,
        },
      },
    },
  },
  {
    method: "GET",
    path: "/healthz",
    handle: () => Response.json({ status: "ok" }),
    operation: {
      id: "health",
      summary: "Whether the edge app is up.",
      answer: { json: "Health", description: "It is." },
    },
  },
  { method: "GET", path: "/openapi.json", handle: lazy("openapi") },
  { method: "GET", path: "/", handle: lazy("playground") },
  { method: "GET", path: "/playground/:file", handle: lazy("playground") },
  // For the page alone. They are no part of the API, and may change with it.
  { method: "GET", path: "/playground/api/menu", handle: lazy("playground/menu") },
  { method: "POST", path: "/playground/api/content", handle: lazy("playground/content") },
  { method: "POST", path: "/playground/api/preview", handle: lazy("playground/preview") },
];
