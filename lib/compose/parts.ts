import type { Payload } from "../destinations/destination.ts";
import type { SecretMasker } from "../log/secret_masker.ts";
import { addressesOf } from "../markdown/inline/run.ts";
import type { Artifact } from "../result/artifact.ts";
import { type Defect, type Report, REPORT_BUG } from "../result/verdict.ts";
import { warningsFor } from "../split/findings.ts";
import { terminalCodesWarning } from "../split/terminal_codes.ts";
import { quote } from "../text/wording.ts";
import type { FinishedMessage } from "./pack/finish.ts";
import { hasLostStyle } from "./pack/simplify.ts";
import type { Route } from "./target.ts";

/** One message. */
export interface ComposedPart {
  /** Exactly what to send. */
  text: string;
  /** In the chosen unit, as the receiver counts it. */
  size: number;
  /** The files to send with it. */
  attachments: Artifact[];
  /** The JSON fields of the receiver's own call, less its addressing. Some destinations have none. */
  payload?: Payload;
}

/** A finished message, less what only its checks need. */
export type UnsentPart = Omit<ComposedPart, "payload">;

/** Returns what is sent of a message. */
export function unsent({ text, size, blocks }: FinishedMessage): UnsentPart {
  const attachments: Artifact[] = [];
  for (const block of blocks) if (block.attachments) attachments.push(...block.attachments);
  return { text, size, attachments };
}

/** Returns a part, with the text of its header, if it has one, and its payload. */
export function partOf(
  body: UnsentPart,
  { route, header }: { route: Route; header?: string },
): ComposedPart {
  const opening = header ? `${header}\n\n` : "";
  const text = opening + body.text;
  const size = body.size + route.unit.size(opening) -
    (route.dialect.measure?.(opening, {}).markup ?? 0);
  const payload = route.destination.payload?.(text, route);
  return { text, size, attachments: body.attachments, ...payload && { payload } };
}

/** Checks what a finished message shows, by itself. */
export function checkMessage(message: FinishedMessage, masker: SecretMasker): Report {
  const { text, shown, blocks, reading, problem, tooLarge } = message;
  const code = blocks.filter((block) => block.kind === "code");
  const banners = code.flatMap(({ language, sections }) =>
    language === "diff" ? sections?.[0]?.caption ?? [] : []
  );
  const lacking = banners.find((banner) => !shown.replace(/\s+/g, " ").includes(banner));

  const defects: Defect[] = [];
  if (tooLarge) defects.push(bug("part-too-large", "is over the limit"));
  if (problem) defects.push(bug("read-back-mismatch", problem));
  if (masker.find([shown, ...addressesOf(reading?.runs ?? [])].join("\n")).length > 0) {
    defects.push(bug("secret-shown", "would show a secret"));
  }
  if (lacking) {
    const message = `A part of a diff view lacks ${quote(lacking)}.`;
    defects.push({
      code: "banner-missing",
      message,
      path: "limit",
      remedies: [{ option: "limit" }],
    });
  }
  const detail = "Dropped a style that could not be written safely, and kept its text.";
  const codes = terminalCodesWarning(shown, { isCode: false });
  const isAnsi = code.some(({ language }) => /^ansi$/i.test(language));
  return {
    checks: [...reading ? ["reads-back"] : [], ...banners.length > 0 ? ["diff-banner"] : []],
    defects,
    repairs: blocks.some(hasLostStyle) ? [{ action: "drop-style", detail }] : [],
    warnings: [
      ...text.includes("``\u200b`") ? warningsFor(new Set(["backticks-broken"])) : [],
      ...codes && !isAnsi ? [codes] : [],
    ],
  };
}

/** Returns the defect for a message that no request should cause. */
export function bug(code: Defect["code"], problem: string): Defect {
  return { code, message: `A message ${problem}. ${REPORT_BUG}` };
}
