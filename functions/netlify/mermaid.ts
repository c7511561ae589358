import process from "node:process";
import { createMermaidHandler } from "../mermaid/handler.ts";
import { chromiumMermaid } from "../mermaid/mod.ts";
import { readSettings } from "../settings.ts";

const { mermaidToken, chromiumBin } = readSettings(process.env);

export default createMermaidHandler({
  token: mermaidToken,
  mermaid: chromiumMermaid({ executablePath: chromiumBin }),
  log: console.log,
});

// Netlify reads this without running the file, so the path cannot be imported.
export const config = { path: "/mermaid" };
