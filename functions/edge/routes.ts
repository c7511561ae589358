import type { Exchange } from "./exchange.ts";
import renderRoute from "./routes/render.ts";

/** A thin door onto one `lib` call. Each file in routes/ has one as its default export. */
type Handler = (request: Request, exchange: Exchange) => Response | Promise<Response>;

/**
 * Loads a route when it is first asked for. The path is in a variable on purpose: before it starts,
 * Deno reads every module behind an `import()` that it can follow, and that doubles the cold start.
 */
function lazy(name: string): Handler {
  let handler: Handler | undefined;
  const file = `./routes/${name}.ts`;
  return async (request, exchange) => {
    handler ??= (await import(file)).default as Handler;
    return handler(request, exchange);
  };
}

/** Every route. Each has one method. */
export const ROUTES: { method: "GET" | "POST"; path: string; handle: Handler }[] = [
  { method: "POST", path: "/v1/render", handle: renderRoute },
  { method: "GET", path: "/v1/forms", handle: lazy("forms") },
  { method: "GET", path: "/v1/forms/:form", handle: lazy("forms") },
  { method: "POST", path: "/v1/split", handle: lazy("split") },
  { method: "GET", path: "/v1/destinations", handle: lazy("destinations") },
  { method: "POST", path: "/v1/compose", handle: lazy("compose") },
  { method: "POST", path: "/v1/drain", handle: lazy("drain") },
  { method: "POST", path: "/mcp", handle: lazy("mcp") },
  { method: "GET", path: "/healthz", handle: () => Response.json({ status: "ok" }) },
  { method: "GET", path: "/openapi.json", handle: lazy("openapi") },
  { method: "GET", path: "/", handle: lazy("playground") },
  { method: "GET", path: "/playground/:file", handle: lazy("playground") },
];
