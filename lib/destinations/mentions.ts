import { isMath, type Run, STYLE } from "../markdown/inline/run.ts";
import { ZERO_WIDTH_SPACE } from "../text/characters.ts";
import { anyOf } from "../text/patterns.ts";
import type { Destination, Mentions } from "./destination.ts";

/** Returns a global pattern for the first character of each mention that must notify nobody. */
export function forbiddenPings(
  { mentions: known }: Destination,
  mentions: Mentions,
): RegExp | undefined {
  if (!known || mentions === "live") return undefined;
  const { crowd, person } = known;
  const forbidden = [...crowd ? [crowd] : [], ...mentions === "inert" ? [person] : []];
  return forbidden.length > 0 ? anyOf(forbidden, "giu") : undefined;
}

/** Puts U+200B inside the mentions in some text. They look the same, and notify nobody. */
function silence(text: string, pings: RegExp): string {
  return text.replace(pings, `$&${ZERO_WIDTH_SPACE}`);
}

/** The same for text that is sent unread, to a receiver that may decode an entity as `@`. */
export function silencePlain(text: string, pings: RegExp): string {
  return silence(silence(text, pings), /&(?:#0*64|#x0*40|commat);/gi);
}

/** The same for code, which stays exact but for `<!channel>` and its kin: Slack finds those there. */
export function silenceCode(code: string, pings: RegExp): string {
  return code.replace(pings, (sign) => sign === "<" ? `<${ZERO_WIDTH_SPACE}` : sign);
}

/** The same for a run, whose last sign may start a name in the next. An address stays as it is. */
export function silenceRun(run: Run, { pings, next }: { pings: RegExp; next?: Run }): Run {
  const isVerbatim = run.kind === "url" || isMath(run) || run.text === run.href;
  if (isVerbatim || !/[@<]/.test(run.text)) return run;
  const after = next?.text.replaceAll(/[@<]/g, " ").slice(0, 100) ?? "";
  const joined = (run.styles & STYLE.code ? silenceCode : silence)(run.text + after, pings);
  const text = joined.slice(0, joined.length - after.length);
  return text === run.text ? run : { ...run, text, kind: undefined };
}
