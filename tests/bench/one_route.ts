// The peer for the edge app: the least that Hono and zod can do.
import { Hono } from "hono";
import { z } from "zod";

const schema = z.object({ form: z.string(), content: z.unknown() });
const app = new Hono().post("/v1/render", async (c) => c.json(schema.parse(await c.req.json())));
Deno.serve({ hostname: "127.0.0.1", port: 0 }, app.fetch);
