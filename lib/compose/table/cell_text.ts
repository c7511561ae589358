const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const BREAK = "; ";

// No pattern reads past the next mark of its own kind, which keeps the scan linear.
const MARKUP = new RegExp(
  [
    /``(?<double>(?:[^`]|`(?!`)){1,500})``|`(?<code>[^`]+)`/,
    /\\(?<escaped>[!-\/:-@\[-`{-~])/,
    /(?<!\w)\*\*(?<bold>[^*\s](?:[^*]*[^*\s])?)\*\*/,
    /!?\[(?<text>[^\[\]]*)\]\((?<address>[^()\s]+)\)/,
    /&(?<entity>amp|lt|gt|quot|nbsp);/,
    /(?<lineBreak><br ?\/?>)/,
  ].map(({ source }) => source).join("|"),
  "g",
);

/**
 * What a cell says, for a fence, where marks would show as they are. Anything unsure stays.
 *
 *     **`ls`** [manual](https://a.example)  →  ls manual (https://a.example)
 */
export function cellText(cell: string): string {
  if (!/[`\\*[&<\t]/.test(cell)) return cell;
  return cell.replaceAll("\t", " ").replace(MARKUP, (...match) => {
    const { double, code, escaped, bold, text, address, entity } = match.at(-1);
    if (bold) return cellText(bold);
    if (address) {
      return text === "" || text === address ? address : `${cellText(text)} (${address})`;
    }
    return double?.trim() ?? code ?? escaped ?? ENTITIES[entity] ?? BREAK;
  });
}

/** A cell's Markdown for a list in chat, which would show `<br>` as it is. */
export function cellMarkdown(cell: string): string {
  if (!cell.includes("<br")) return cell;
  return cell.replace(MARKUP, (...match) => match.at(-1).lineBreak ? BREAK : match[0]);
}
