import { refuse } from "../../input/input_error.ts";
import { jsonIn } from "../../input/json_in.ts";
import { isIntact } from "../../result/artifact.ts";
import { drawDiagram, type HostRequest, type MermaidHost } from "../host.ts";
import { renderResultSchema } from "../result_schema.ts";
import { consumeStream } from "../../stream/consume_stream.ts";
import { environmentFailure, type RenderResult } from "../result.ts";

/** Where the Mermaid function is, and how to call it. */
export interface RemoteMermaidOptions {
  /** The site's origin, or the function's whole URL. */
  url: string;
  /** The secret that the function holds as `SHOW_ME_MERMAID_TOKEN`. */
  token: string;
  /** Sent as `x-request-id`. */
  requestId?: string;
  /** The time allowed for a call and its retry. 45 s by default, which covers a cold start. */
  timeoutMs?: number;
  fetch?: (url: URL, init: RequestInit) => Promise<Response>;
}

/** Where the function answers on its site. */
export const MERMAID_PATH = "/mermaid";

// The largest answer that is read, which is more than the function ever sends.
const MAX_ANSWER_BYTES = 8 * 2 ** 20;

/**
 * Draws diagrams by calling the Mermaid function. A function that is down, slow or answers anything
 * but a sound result gives an `environment` defect.
 *
 * @example
 * ```ts
 * import { type Host, remoteMermaid } from "../../mod.ts";
 *
 * const host: Host = { mermaid: remoteMermaid({ url: "https://example.com", token: "secret" }) };
 * ```
 */
export function remoteMermaid(options: RemoteMermaidOptions): MermaidHost {
  const { token, requestId, timeoutMs = 45_000, fetch: send = fetch } = options;
  const url = functionUrl(options.url);
  if (!/^[!-~]+$/.test(token ?? "")) {
    refuse("token", "Give printable ASCII with no spaces.");
  }
  const headers = {
    "authorization": `Bearer ${token}`,
    "content-type": "application/json",
    ...(requestId && { "x-request-id": requestId }),
  };
  return {
    async [drawDiagram](request, callerLeft) {
      const deadline = new AbortController();
      const timer = setTimeout(() => deadline.abort(), timeoutMs);
      const signal = AbortSignal.any([deadline.signal, ...callerLeft ? [callerLeft] : []]);
      // A redirect is not followed, as the token is meant for this address alone.
      const init = { method: "POST", headers, signal, redirect: "manual" } as const;
      const post = async (): Promise<FunctionAnswer> => {
        const { status, body } = await send(url, { ...init, body: JSON.stringify(request) });
        const text = await consumeStream(body, { maxBytes: MAX_ANSWER_BYTES, signal });
        return { status, text: text ?? "" };
      };
      let outcome: RenderResult | string;
      try {
        // Drawing changes nothing, so it is safe to ask again.
        const answer = await post().catch((error) =>
          signal.aborted ? Promise.reject(error) : post()
        );
        outcome = readAnswer(answer, request);
      } catch {
        callerLeft?.throwIfAborted();
        outcome = signal.aborted
          ? `did not answer within ${timeoutMs / 1000} s. Try again`
          : "cannot be reached. Check that it is running at SHOW_ME_MERMAID_URL";
      } finally {
        clearTimeout(timer);
      }
      if (typeof outcome !== "string") return outcome;
      return environmentFailure(request.form, `The Mermaid function ${outcome}.`);
    },
  };
}

interface FunctionAnswer {
  status: number;
  text: string;
}

function functionUrl(given: string): URL {
  const url = URL.parse(given);
  if (!url || !/^https?:$/.test(url.protocol)) {
    refuse("url", "Give an http or https URL.");
  }
  if (url.pathname === "/") url.pathname = MERMAID_PATH;
  return url;
}

/** Reads the function's answer. Gives its result, or words that say what is wrong with it. */
function readAnswer(
  { status, text }: FunctionAnswer,
  request: HostRequest,
): RenderResult | string {
  const json = jsonIn(text);
  // The status would not do: the login page of a private site can be a 401 too.
  if (["unauthorized", "not-configured"].includes(Object(json).code)) {
    return "refused the token. Give both sides the same SHOW_ME_MERMAID_TOKEN";
  }
  const result = renderResultSchema.safeParse(json).data;
  if (result?.form !== request.form) {
    return `answered ${status} with something that is not a result. Check SHOW_ME_MERMAID_URL, ` +
      "and that its site is public: a private one answers with a login page";
  }
  const has = (file: string): boolean => result.artifacts.some(({ name }) => name === file);
  const coherent = result.status === "ready"
    ? status === 200 && result.defects.length === 0 &&
      filesAskedFor(request).every(has)
    : result.defects.length > 0 && result.artifacts.length === 0;
  if (!coherent) return "sent a result that contradicts itself. Deploy both sides from one version";
  const intact = [...result.artifacts, ...result.drafts ?? []].every(isIntact);
  return intact ? result : "sent a file that does not match its hash. Try again";
}

function filesAskedFor(request: HostRequest): string[] {
  const { form, formats = ["svg"], portable } = request;
  if ("chart" in request) return ["mermaid.svg"];
  if ("page" in request) return [`${form}.html`, ...formats.includes("png") ? [`${form}.png`] : []];
  return (portable ? ["mmd"] : formats).map((format) => `mermaid.${format}`);
}
