/** Quoted, and behind an apostrophe where a spreadsheet would take it for a formula. */
export const textCell = (text: string): string =>
  `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

/** The mark at its start tells a spreadsheet that the text is UTF-8. */
export const csvText = (rows: string[][], separator = ','): string =>
  `\ufeff${rows.map((cells) => `${cells.join(separator)}\r\n`).join('')}`;
