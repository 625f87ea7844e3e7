const BAR_COLUMNS = 30;

/** Names come from users' files, and a control character in one could take over a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  for (const row of rows) {
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
  }
}

/** Returns a function that takes the share done. The bar shows only on a terminal, and goes at 1. */
export function progressBar(label: string, isWanted: boolean): (share: number) => void {
  let shown = -1;
  return (share) => {
    const filled = Math.floor(Math.max(0, Math.min(1, share)) * BAR_COLUMNS);
    if (!isWanted || !process.stderr.isTTY || filled === shown) return;
    shown = filled;
    const bar = `${label} ${'█'.repeat(filled).padEnd(BAR_COLUMNS, '░')}`;
    process.stderr.write(`\r\x1b[K${filled < BAR_COLUMNS ? bar : ''}`);
  };
}

/** A line on standard error, beside the command's own output. */
export function remark(text: string): void {
  process.stderr.write(`whirlkart: ${printable(text)}\n`);
}
