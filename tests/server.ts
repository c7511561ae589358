import { createApp } from "../functions/edge/app.ts";

interface Running extends AsyncDisposable {
  url: string;
}

/** Serves a handler on a free loopback port until the end of an `await using` block. */
export function listen(handler: Deno.ServeHandler): Running {
  const stop = new AbortController();
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} },
    handler,
  );
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    async [Symbol.asyncDispose]() {
      stop.abort();
      await server.finished;
    },
  };
}

/** The edge app in front of the Mermaid function and a real browser, as `deno task dev` has them. */
export async function service(settings: object = {}): Promise<Running> {
  const { createMermaidHandler } = await import("../functions/mermaid/handler.ts");
  const { chromiumMermaid } = await import("../functions/mermaid/mod.ts");
  const stack = new AsyncDisposableStack();
  const mermaid = stack.use(chromiumMermaid());
  const drawer = stack.use(listen(createMermaidHandler({ token: "hop", mermaid })));
  const hop = { mermaidUrl: drawer.url, mermaidToken: "hop" };
  const { url } = stack.use(listen(createApp({ ...hop, ...settings })));
  return { url, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

/** The address of a server that is no longer there. */
export async function deadUrl(): Promise<string> {
  await using server = listen(() => new Response());
  return server.url;
}
