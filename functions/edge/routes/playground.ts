import { Problem } from "../../http/problem.ts";

const SCRIPT = "text/javascript";
const FILES = new Map([
  ["index.html", "text/html"],
  ["style.css", "text/css"],
  ["icon.svg", "image/svg+xml"],
  ["answer.md", "text/markdown"],
  ["main.js", SCRIPT],
  ["api.js", SCRIPT],
  ["dom.js", SCRIPT],
  ["editor.js", SCRIPT],
  ["result.js", SCRIPT],
]);

// Trusted Types with no policy make every way of turning a string into markup throw.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** `GET /` and `GET /playground/{file}` */
export default async function playgroundRoute(request: Request): Promise<Response> {
  const name = new URL(request.url).pathname.split("/").at(-1) || "index.html";
  const type = FILES.get(name);
  if (!type) throw new Problem("not-found", "The playground has no such file.");
  return new Response(await Deno.readFile(new URL(`../playground/${name}`, import.meta.url)), {
    headers: {
      "content-type": `${type}; charset=utf-8`,
      "content-security-policy": POLICY,
      "x-content-type-options": "nosniff",
      "cache-control": "no-cache",
    },
  });
}
