import { silenceCode, silencePlain, silenceRun } from "../../destinations/mentions.ts";
import { MASK, type MaskedPiece, type SecretMasker } from "../../log/secret_masker.ts";
import {
  type Block,
  excused,
  hasRun,
  isProse,
  mapRuns,
  type Prose,
  proseOf,
} from "../../markdown/document/block.ts";
import { MASK_SIGN, type Run, sliceRuns, STYLE, textOf } from "../../markdown/inline/run.ts";

const MASK_IN_ADDRESS = encodeURI(MASK_SIGN);

/**
 * Returns a block with its masks written out. The typed text has been masked already, and this also
 * masks what reading it has uncovered: `my\_pass\_word`, `Tr0ub&amp;dor`, or a secret with bold inside.
 */
export function withMasks(
  given: Block,
  { masker, mask }: { masker: SecretMasker; mask: string },
): Block {
  const text = searchedText(given);
  const hasSecret = masker.find(text).length > 0;
  const hasMask = text.includes(MASK_SIGN) || text.includes(MASK_IN_ADDRESS) ||
    given.typed?.text.includes(MASK_SIGN);
  if (!hasSecret && !hasMask) return given;
  const block = hasSecret ? excused(withoutSecrets(given, masker)) : given;
  return edited(block, {
    verbatim: (text) => text.replaceAll(MASK_SIGN, MASK),
    run: (run) => ({
      ...run,
      text: run.text.replaceAll(MASK_SIGN, run.styles & STYLE.code ? MASK : mask),
      href: run.href?.replaceAll(MASK_IN_ADDRESS, MASK),
    }),
  });
}

/** Returns a block in which these mentions notify nobody. Its typed prose has been silenced already. */
export function withoutPings(
  block: Block,
  { pings, plain }: { pings: RegExp; plain: boolean },
): Block {
  if (plain && block.kind === "code") return { ...block, code: silencePlain(block.code, pings) };
  const verbatim = block.typed?.text ?? (block.kind === "code" ? block.code : "");
  if (!mayPing(verbatim) && !hasRun(block, ({ text }) => mayPing(text))) return block;
  return edited(block, {
    verbatim: (text) => silenceCode(text, pings),
    run: (run, next) => silenceRun(run, { pings, next }),
  });
}

/**
 * Returns the last block of a preview, without any words at its end that may turn out to start a
 * secret. With `appendOnly` its last word has ended, and a block in doubt waits whole.
 */
export function withoutSecretStart(
  block: Block,
  { masker, appendOnly }: { masker: SecretMasker; appendOnly: boolean },
): Block[] {
  if (block.kind !== "paragraph" && block.kind !== "heading") return [block];
  const pendingIn = (text: string): number => {
    const length = (piece: MaskedPiece): number => typeof piece === "string" ? piece.length : piece;
    const pieces = [...masker.push(text + (appendOnly ? " " : "")), ...masker.releaseShort()];
    masker.end();
    return pieces.reduce<number>((left, piece) => left - length(piece), text.length);
  };
  const text = textOf(block.runs);
  // The last word may hold a mark whose partner has not come yet.
  const word = /(?<!\S)\S{0,500}$/.exec(text)?.[0] ?? "";
  const bare = word.replace(/[*~`\\]|<\/?\w+>/g, "");
  const pending = Math.max(pendingIn(text), pendingIn(bare) > 0 ? word.length : 0);
  if (pending <= 0) return [block];
  const certain = text.slice(0, -pending).replace(/(?<!\S)\S*$/, "").length;
  return appendOnly ? [] : [mapRuns(block, (runs) => sliceRuns(runs, 0, certain))];
}

function mayPing(text: string): boolean {
  return text.includes("@") || text.includes("<!");
}

/** A block's code, or its prose with the addresses. */
function searchedText(block: Block): string {
  if (block.kind === "code") return block.code;
  let text = "";
  for (const { runs } of proseOf(block)) {
    text += text ? `\n${textOf(runs)}` : textOf(runs);
    for (const { href } of runs) if (href) text += ` ${href}`;
  }
  return text;
}

function withoutSecrets(block: Block, masker: SecretMasker): Block {
  return block.kind === "code"
    ? { ...block, code: masker.mask(block.code), typed: undefined }
    : mapRuns(block, (runs) => masked(runs, masker));
}

function masked(runs: Run[], masker: SecretMasker): Run[] {
  const kept: Run[] = [];
  let done = 0;
  for (const { start, end, continues } of masker.find(textOf(runs))) {
    kept.push(...sliceRuns(runs, done, start), {
      ...sliceRuns(runs, start, end)[0]!,
      text: MASK_SIGN,
    });
    if (!continues) masker.count++;
    done = end;
  }
  return [...kept, ...sliceRuns(runs, done)].map((run) => ({
    ...run,
    href: run.href && masker.mask(run.href),
  }));
}

/** Changes a block's runs, and to match them the texts that are sent as they are. */
function edited(
  block: Block,
  { run, verbatim }: { run(run: Run, next?: Run): Run; verbatim(text: string): string },
): Block {
  const prose = ({ runs, markdown }: Prose): Prose => ({
    runs: runs.map((each, index) => run(each, runs[index + 1])),
    markdown: markdown && verbatim(markdown),
  });
  const copy = {
    ...block,
    typed: block.typed && { ...block.typed, text: verbatim(block.typed.text) },
  };
  if (copy.kind === "code") {
    return { ...copy, code: verbatim(copy.code), language: verbatim(copy.language) };
  }
  if (copy.kind === "table") return { ...copy, rows: copy.rows.map((row) => row.map(prose)) };
  if (copy.kind === "definition") return { ...copy, markdown: verbatim(copy.markdown) };
  return isProse(copy) ? { ...copy, ...prose(copy) } : copy;
}
