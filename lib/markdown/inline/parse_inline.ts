import { lowered, raised } from "../../text/scripts.ts";
import type { Prose } from "../document/block.ts";
import { attribute, findTags, type Tag } from "./html_elements.ts";
import { addressOf, OPERATOR, type PlacedToken } from "./inline_state.ts";
import type { Formula } from "./math.ts";
import { mendTyped } from "./mend_typed.ts";
import type { InlineOptions } from "./options.ts";
import { respell } from "./respell.ts";
import { plainRun, type Run, STYLE, textOf, wordsAsCode } from "./run.ts";
import { encodeAddress, isDunderName, tokenize } from "./tokenize.ts";

const HAS_SYNTAX = /[\n$&*<[\\_`|~†\ue200-\ue206]|:\/\//;
// The star in `Kolleg*innen` is German spelling.
const ARITHMETIC = new RegExp(
  `(?!(?<=\\p{L}{3})\\*(?:in|innen\\p{L}*|e?[nrs]?|ze)(?![\\p{L}\\d(*[]))${OPERATOR.source}`,
  "u",
);
const MARKS: Record<string, number> = { strong: STYLE.bold, em: STYLE.italic, s: STYLE.strike };

/** Reads one paragraph's, heading's or cell's Markdown as the text and styles that it stands for. */
export function readProse(given: string, options: InlineOptions = {}): Prose {
  const { typed, html, isHtml, mends } = options;
  if (!typed && !HAS_SYNTAX.test(given)) return { runs: given === "" ? [] : [plainRun(given)] };
  const source = mends && !isHtml ? respell(given, options) : given;
  const tokens = tokenize(source, options);
  const builder = new RunBuilder(options);
  const tags = source.includes("<") || source.includes("||")
    ? findTags(tokens, { source, html, isHtml })
    : undefined;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const tag = tags?.get(token);
    if (tag) builder.addTag(token, tag);
    else if (token.markup === "__") builder.addDoubleUnderscore(tokens, index);
    else builder.addToken(token);
  }
  // A slice may have parted an `<a>` from its label.
  builder.closeLink();
  const { runs } = builder;
  if (tags && given.includes("<http")) {
    for (const run of runs) if (run.href && given.includes(`<${run.href}>`)) run.noPreview = true;
  }
  if (typed) return { runs, markdown: mendTyped({ source, tokens, tags }, { ...options, typed }) };
  return { runs: runs.some(hasAsterisk) ? withArithmeticAsCode(runs) : runs };
}

function hasAsterisk({ text }: Run): boolean {
  return text.includes("*");
}

/** Two operators could be read as a pair of marks, by a chat or by a person. Code rules that out. */
function withArithmeticAsCode(runs: Run[]): Run[] {
  const words = textOf(runs.filter(({ styles, kind }) => !(styles & STYLE.code) && !kind));
  return words.split(ARITHMETIC).length > 2 ? wordsAsCode(runs, ARITHMETIC) : runs;
}

/** Turns tokens, which open and close styles, into runs. */
class RunBuilder {
  readonly runs: Run[] = [];
  readonly #options: InlineOptions;
  /** How many times each style is open. */
  readonly #depths: Record<number, number> = [];
  #styles = 0;
  /** The text that was added last. Reading the end of a run instead would copy the whole run. */
  #lastText = "";
  /** Whether what is added stands for a tag. */
  #inTag = false;
  #scriptStart: { run: number; attached: boolean } | undefined;
  #link: { href: string; firstRun: number; isTag: boolean; number?: string } | undefined;

  constructor(options: InlineOptions) {
    this.#options = options;
  }

  addToken(token: PlacedToken): void {
    const { type, nesting } = token;
    // A citation keeps its brackets, or it would read as a figure: "rose1".
    const isCitation = token.content === this.#link?.number &&
      this.runs.length === this.#link.firstRun;
    const content = isCitation ? `[${token.content}]` : token.content;
    if (typeof token.meta?.label === "string") this.#options.labelFor?.(token.meta.label);
    switch (type) {
      case "softbreak":
        return this.#add("\n", this.#options.softBreaks ? { kind: "soft-break" } : undefined);
      case "hardbreak":
        return this.#add("\n");
      case "code_inline":
        return this.#add(content, { styles: this.#styles | STYLE.code });
      case "url":
      case "native":
        return this.#add(content, { kind: type });
      case "math": {
        const { tex, display } = token.meta as unknown as Formula;
        this.#options.onReplaced?.(content);
        return this.#add(tex, { kind: display ? "display-math" : "math" });
      }
      case "footnote": {
        const label = this.#options.labelFor?.(content.slice(1, -1));
        const text = `[${(label ?? content.slice(1, -1)).slice(1)}]`;
        return this.#add(text, { kind: label ? "footnote-reference" : undefined });
      }
      case "link_open":
        return this.#openLink(
          addressOf(token)!,
          token.meta && !this.#options.typed
            ? /^\d{1,3}$/.exec(String(token.meta.label))?.[0]
            : undefined,
        );
      case "link_close":
        return this.closeLink();
      case "image":
        return this.#addImage(addressOf(token)!, textOf(readProse(content).runs));
      case "html_inline":
        return this.#add(
          content.startsWith("<!--") ? "" : content,
        );
      default:
        return nesting === 0 ? this.#add(content) : this.#style(MARKS[token.tag]!, nesting > 0);
    }
  }

  addTag(token: PlacedToken, { name, closing, element }: Tag): void {
    this.#inTag = true;
    if (name === "img") {
      this.#addImage(encodeAddress(attribute(token, "src")!), attribute(token, "alt") ?? "");
    } else if (name === "a") {
      this.closeLink();
      if (!closing) this.#openLink(encodeAddress(attribute(token, "href") ?? ""));
    } else if ((name === "sup" || name === "sub") && !this.#options.typed) {
      this.#script(closing, name === "sup" ? raised : lowered);
    } else {
      this.#add((closing && !element.empty ? element.close : element.open) ?? "");
    }
    this.#inTag = false;
    if (element.style && !this.#options.typed) {
      this.#style(element.style, !closing);
    }
  }

  /** `__x__` is bold or underlined. A name such as `__init__.py` keeps its marks too. */
  addDoubleUnderscore(tokens: readonly PlacedToken[], index: number): void {
    const opens = tokens[index]!.nesting > 0;
    const isName = isDunderName(tokens, index);
    if (isName && this.#options.typed) return this.#add("__");
    if (isName && !opens) this.#add("__");
    this.#style(this.#options.underlines && !isName ? STYLE.underline : STYLE.bold, opens);
    if (isName && opens) this.#add("__");
  }

  /** An exponent or an index is written in small characters. Small print stays as it is. */
  #script(closes: boolean, write: (text: string) => string): void {
    if (!closes) {
      this.#scriptStart = { run: this.runs.length, attached: /\S/.test(this.#lastText.slice(-1)) };
    }
    const start = this.#scriptStart;
    if (!closes || !start) return;
    const runs = this.runs.slice(start.run);
    const text = textOf(runs);
    const isScript = text.length <= (start.attached ? 20 : 3) && /^[^[(]/.test(text);
    if (isScript) this.runs.splice(start.run, Infinity, { ...runs[0]!, text: write(text) });
    this.#scriptStart = undefined;
  }

  #style(style: number, opens: boolean): void {
    const depth = Math.max(0, (this.#depths[style] ?? 0) + (opens ? 1 : -1));
    this.#depths[style] = depth;
    this.#styles = depth > 0 ? this.#styles | style : this.#styles & ~style;
  }

  #openLink(href: string, number?: string): void {
    // A link to a heading of the same document leads nowhere in a message.
    if (href !== "" && !href.startsWith("#")) {
      this.#link = { href, firstRun: this.runs.length, isTag: this.#inTag, number };
    }
  }

  /** A link with no label shows its address. */
  closeLink(): void {
    const link = this.#link;
    if (link && textOf(this.runs.slice(link.firstRun)).trim() === "") {
      this.#add(link.href, { fromHtml: true });
    }
    this.#link = undefined;
  }

  /** A chat cannot draw a picture within text, so it becomes a link. A badge has two addresses. */
  #addImage(href: string, alt: string): void {
    const [image, outside] = [href || undefined, undefined].map((href) => ({
      href,
      fromHtml: true,
    }));
    if (!this.#link) return this.#add(alt ? `Image: ${alt}` : "Image", image);
    this.#add(alt || "Link", { fromHtml: true });
    this.#add(" (", outside);
    this.#add("image", image);
    this.#add(")", outside);
  }

  /** Text joins the run before it, if nothing tells them apart. */
  #add(text: string, fields?: Partial<Run>): void {
    if (text === "") return;
    this.#lastText = text;
    const { runs } = this;
    const run: Run = {
      text,
      styles: fields?.styles ?? this.#styles,
      href: fields && "href" in fields ? fields.href : this.#link?.href,
      kind: fields?.kind,
      fromHtml: fields?.fromHtml ?? (this.#inTag || this.#link?.isTag),
      noPreview: undefined,
    };
    const last = runs.at(-1);
    const joins = last?.styles === run.styles && last.href === run.href && !last.kind &&
      !run.kind && (!this.#options.typed || last.fromHtml === run.fromHtml);
    const startsOwn = runs.length === this.#link?.firstRun ||
      runs.length === this.#scriptStart?.run;
    if (joins && !startsOwn) last.text += text;
    else runs.push(run);
  }
}
