import { Hono } from "hono/tiny";
import { cors } from "hono/cors";
import type { Host } from "../../lib/forms/host.ts";
import { assertCaller } from "../http/bearer.ts";
import { isSmall } from "../http/body.ts";
import { type BudgetOptions, byteBudget, FREE_BYTES } from "../http/byte_budget.ts";
import { Problem } from "../http/problem.ts";
import { type Handler, type Log, recordFailure, traced } from "../http/trace.ts";
import { nextTurn } from "../http/turns.ts";
import { releasedWhenSent } from "../http/when_sent.ts";
import type { Settings } from "../settings.ts";
import { BUDGET, type Exchange } from "./exchange.ts";
import { assertLoopbackHost, assertOrigin, needsToken } from "./guards.ts";
import { lazyRemoteMermaid } from "./lazy_remote.ts";
import { ROUTES } from "./routes.ts";

/** How the app is set up. */
interface AppOptions
  extends Partial<Settings>, Pick<Host, "libraries">, Pick<Exchange["upload"], "stallMs"> {
  /** True on loopback, where only its names are answered. False when deployed for all to reach. */
  local?: boolean;
  log?: Log;
  budget?: BudgetOptions;
}

/** The whole edge app, from Request to Response. It keeps nothing between requests. */
export function createApp(options: AppOptions = {}): Handler {
  const { local, allowedOrigins = [], apiToken, isPublic, stallMs, budget = BUDGET, log } = options;
  const isGuarded = apiToken || local === false;
  const access = { token: apiToken, setting: "SHOW_ME_API_TOKEN", isPublic };
  const app = new Hono<{ Bindings: Exchange }>();

  if (allowedOrigins.length > 0) {
    app.use(cors({ origin: allowedOrigins, exposeHeaders: ["x-request-id", "retry-after"] }));
  }
  for (const { method, path, handle } of ROUTES) {
    app.all(path, ({ req, env }) => {
      env.trace.route = path;
      if (isGuarded && needsToken(path)) assertCaller(req.raw, access);
      if (req.method.replace("HEAD", "GET") === method) return handle(req.raw, env);
      const allow = method.replace("GET", "GET, HEAD");
      throw new Problem("method-not-allowed", `Use ${method}.`, { headers: { allow } });
    });
  }
  app.notFound(() => new Problem("not-found", "No such route. See /openapi.json.").response());
  app.onError((error, { env }) => recordFailure(env.trace, error).response());

  const newShare = byteBudget(budget);
  return (request, { signal = request.signal } = {}) =>
    traced(async (trace) => {
      if (local) assertLoopbackHost(request);
      assertOrigin(request, allowedOrigins);
      const host = hostFor(options, { signal, requestId: trace.id });
      // Even short work pauses when a collection, or another request's step, falls in the middle of it.
      if (!isSmall(request)) host.pause = nextTurn;
      const share = newShare();
      const response = await app.fetch(request, { trace, host, upload: { stallMs, share } });
      // Every POST route chooses its answer by Accept, and no other does.
      if (request.method === "POST") response.headers.append("vary", "Accept");
      // An answer stands in memory for the body that it came from, until it has been sent.
      const isHeld = !trace.problem && (share.held > FREE_BYTES || trace.finished);
      if (isHeld) return releasedWhenSent(response, { share, stallMs });
      share.end();
      return response;
    }, { log });
}

function hostFor(
  { terminalColumns, limitScale, libraries, mermaidUrl: url, mermaidToken: token }: AppOptions,
  { signal, requestId }: { signal: AbortSignal; requestId: string },
): Host {
  const mermaid = url && token ? lazyRemoteMermaid({ url, token, requestId }) : undefined;
  return { terminalColumns, limitScale, libraries, mermaid, signal };
}
