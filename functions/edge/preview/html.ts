import { Parser } from "htmlparser2";
import { type PreviewElement, type PreviewNode, safeLink } from "./node.ts";

/** Gives the element that a tag is drawn as. Without one, only the tag's content is drawn. */
type ElementFor = (name: string, attributes: Record<string, string>) => Shell | undefined;

type Shell = Omit<PreviewElement, "children"> & { children?: PreviewNode[] };

const MAX_DEPTH = 100;
// What GitHub's sanitiser lets through, and Telegram's `u`.
const KEPT = new Set(
  ("h1 h2 h3 h4 h5 h6 p div span br hr a b i strong em s strike del ins u mark small sub sup q cite " +
    "abbr dfn code pre tt kbd samp var blockquote ol ul li dl dt dd table caption thead tbody " +
    "tfoot tr th td details summary ruby rt rp").split(" "),
);

/** Reads HTML as a tree. An element that is nested too deeply gives only its content. */
export function readHtml(html: string, elementFor: ElementFor): PreviewNode[] {
  const top: PreviewNode[] = [];
  const open = [top];
  new Parser({
    onopentag(name, attributes) {
      const shell = open.length > MAX_DEPTH ? undefined : elementFor(name, attributes);
      const element = shell && { children: [], ...shell };
      if (element) open.at(-1)!.push(element);
      open.push(element?.children ?? open.at(-1)!);
    },
    ontext: (text) => open.at(-1)!.push(text),
    onclosetag: () => open.pop(),
  }).end(html);
  return top;
}

/** Keeps the tags that GitHub does, with the attributes that only lay them out. */
export function sanitised(tag: string, attributes: Record<string, string>): Shell | undefined {
  const { href, alt, src, start, colspan, rowspan, open, align, style = "" } = attributes;
  // The page loads nothing from elsewhere.
  if (tag === "img") return { tag: "span", className: "image", children: [alt || src || "Image"] };
  if (tag === "tg-spoiler") return { tag: "span", className: "spoiler" };
  if (!KEPT.has(tag)) return undefined;
  const side = /^(?:text-align:)?(center|right)$/i.exec(align ?? style)?.[1]?.toLowerCase();
  const layout = Object.entries({ start, colspan, rowspan, open })
    .filter(([, value]) => value !== undefined && /^\d{0,9}$|^open$/.test(value));
  return {
    tag,
    ...side && { className: side },
    ...tag === "a" && safeLink(href),
    ...layout.length > 0 && { attributes: Object.fromEntries(layout) as Record<string, string> },
  };
}
