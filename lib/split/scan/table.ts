/** The cells of a table row, trimmed. An escaped pipe stays in its cell, still escaped. */
export function cellsOf(row: string): string[] {
  const cells = row.trim().split(/(?<!\\)\|/);
  if (cells[0] === "") cells.shift();
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

const MOST_COLUMNS = 1_000;

/** Whether these two lines are the header row and the delimiter row of a table. */
export function isTableHead(header: string, delimiter: string): boolean {
  if (!/^(?!-[ \t])[-:|][-:| \t]+$/.test(delimiter) || !header.includes("|")) return false;
  if ([header, delimiter].some((row) => row.split("|", MOST_COLUMNS).length === MOST_COLUMNS)) {
    return false;
  }
  const columns = cellsOf(delimiter);
  return columns.length > 0 && columns.every((cell) => /^:?-+:?$/.test(cell)) &&
    columns.length === cellsOf(header).length;
}
