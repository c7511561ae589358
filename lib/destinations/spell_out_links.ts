import { isMisleading, plainRun, type Run, STYLE, textOf } from "../markdown/inline/run.ts";

/**
 * Writes out each address, so that it is not lost, unless `canLink` lets it stay behind its label. An
 * address that is its own label is written once, and one that its label misstates is always shown.
 *
 *     [the guide](docs/a.md)   →   the guide (docs/a.md)
 */
export function spellOutLinks(
  runs: Run[],
  canLink: (href: string, label: string) => boolean = () => false,
): Run[] {
  if (!runs.some(({ href }) => href !== undefined)) return runs;
  const spelt: Run[] = [];
  for (let at = 0, end = 1; at < runs.length; at = end++) {
    const { href } = runs[at]!;
    if (href === undefined) {
      spelt.push(runs[at]!);
      continue;
    }
    while (runs[end]?.href === href) end++;
    const label = runs.slice(at, end);
    const text = textOf(label);
    const staysLinked = text !== href && canLink(href, text) && !isMisleading(href, text);
    for (const run of staysLinked ? label : writtenOut(label, { href, next: runs[end] })) {
      spelt.push(run);
    }
  }
  return spelt;
}

function writtenOut(label: Run[], { href, next }: { href: string; next?: Run }): Run[] {
  const text = textOf(label);
  // A chat would take a lone file name for a web site.
  const address = plainRun(href, /^[\w-]+\.[^/@]+$/.test(href) ? STYLE.code : 0);
  if (/^https?:\/\/./.test(href)) address.kind = "url";
  if (isOwnLabel(href, text)) {
    const { styles, noPreview } = label[0]!;
    return [{ ...address, text, styles: styles | address.styles, noPreview }];
  }
  const space = /^[[(\w]/.test(next?.text ?? "") ? " " : "";
  const words = label.map((run) => ({ ...run, href: undefined }));
  return [...words, plainRun(" ("), address, plainRun(`)${space}`)];
}

/** Whether a link's label is its address, which then need not be shown again. */
export function isOwnLabel(href: string, label: string): boolean {
  return label === href || `mailto:${label}` === href;
}
