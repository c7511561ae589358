import { VIEW_BANNER } from "../forms/diff/view.ts";
import { displayOf } from "../forms/display.ts";
import { render } from "../forms/render.ts";
import { formatPath, quote } from "../input/wording.ts";
import { fence, isSingleFence } from "../split/fence.ts";
import { closeLeaf } from "../split/markdown/frames.ts";
import { BEGINNING } from "../split/scan/line.ts";
import { Scanner } from "../split/scan/scanner.ts";
import { adapt } from "./adapt.ts";
import { diagramItem } from "./diagram.ts";
import { about, adopt, type Job, type Passage, readsAsChat, type Work } from "./job.ts";
import { heading, oneLine } from "./label.ts";
import type { Item } from "./request.ts";

/**
 * One item as Markdown. It gives nothing if it is empty, or not ready; then the job has a defect.
 *
 *     ### label␊␊content␊
 */
export async function writeItem(item: Item, job: Job): Promise<Passage[]> {
  const label = oneLine(item.label);
  const path = formatPath(item.at);
  const subject = { name: label ? `Item ${quote(label)}` : path, path, nested: true };
  const body = await writeBody(item, { subject, job });
  if (body.length === 0) return [];
  return [{ text: heading(label, job.settings.to) }, ...body, { text: "\n" }];
}

async function writeBody(
  item: Item,
  { subject, job }: Work,
): Promise<Passage[]> {
  const { form, content, language } = item;
  if (!form) {
    const text = String(content).replace(/^\ufeff/, "").trimEnd();
    if (text === "") return [];
    const markdown = language === undefined
      ? closed(text, { subject, job })
      : isSingleFence(text)
      ? text.trim()
      : fence(text, language);
    return job.destination ? await adapt(markdown, { subject, job }) : [{ text: markdown }];
  }

  if (form.startsWith("mermaid")) return await diagramItem(item, { subject, job });
  const request = { form, content: content as Record<string, unknown> };
  const result = await render({ ...request, terminalColumns: job.columns }, job.host);
  const display = displayOf(result);
  job.defects.push(...result.defects.map((defect) => about(subject, defect)));
  if (!display) return [];
  adopt(result, { subject, job });
  const caption = form === "diff" ? { line: VIEW_BANNER, required: true } : undefined;
  return [{ text: fence(display.artifact.content, display.language), caption }];
}

/** Closes a fence or HTML comment that is left open, which would swallow the items after it. */
function closed(text: string, { subject, job }: Work): string {
  if (!/```|~~~|<[!?ps]|<textarea/i.test(text)) return text;
  const scanner = new Scanner(text, { chat: readsAsChat(job) });
  let line = BEGINNING;
  while (line.next < text.length) line = scanner.scan(line);
  const closer = closeLeaf(line);
  if (closer === "") return text;
  const finding = line.leaf?.kind === "fence"
    ? { code: "fence-closed", message: "It ended inside a fence, so a closing fence was added." }
    : { code: "html-closed", message: "It ended inside HTML, so the closing tag was added." };
  job.warnings.push(about(subject, finding));
  return text + closer;
}
