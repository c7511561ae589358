import type { Exchange } from "./exchange.ts";
import { describeRoute, formsRoute } from "./routes/forms.ts";
import { renderRoute } from "./routes/render.ts";

/** A thin door onto one `lib` call. */
export type Handler = (request: Request, exchange: Exchange) => Response | Promise<Response>;

/** Loads a route when it is first asked for, so that a cold start pays only for what it serves. */
function lazy(load: () => Promise<Handler>): Handler {
  let handler: Handler | undefined;
  return async (request, exchange) => (handler ??= await load())(request, exchange);
}

const playground = lazy(async () => (await import("./routes/playground.ts")).playgroundRoute);

/** Every route. Each has one method. */
export const ROUTES: { method: "GET" | "POST"; path: string; handle: Handler }[] = [
  { method: "POST", path: "/v1/render", handle: renderRoute },
  { method: "GET", path: "/v1/forms", handle: formsRoute },
  { method: "GET", path: "/v1/forms/:form", handle: describeRoute },
  {
    method: "POST",
    path: "/v1/split",
    handle: lazy(async () => (await import("./routes/split.ts")).splitRoute),
  },
  {
    method: "GET",
    path: "/v1/destinations",
    handle: lazy(async () => (await import("./routes/split.ts")).destinationsRoute),
  },
  {
    method: "POST",
    path: "/v1/compose",
    handle: lazy(async () => (await import("./routes/compose.ts")).composeRoute),
  },
  {
    method: "POST",
    path: "/v1/drain",
    handle: lazy(async () => (await import("./routes/drain.ts")).drainRoute),
  },
  {
    method: "POST",
    path: "/mcp",
    handle: lazy(async () => (await import("./routes/mcp.ts")).mcpRoute),
  },
  { method: "GET", path: "/healthz", handle: () => Response.json({ status: "ok" }) },
  {
    method: "GET",
    path: "/openapi.json",
    handle: lazy(async () => (await import("./routes/openapi.ts")).openApiRoute),
  },
  { method: "GET", path: "/", handle: playground },
  { method: "GET", path: "/playground/:file", handle: playground },
];
