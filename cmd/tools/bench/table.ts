// Tables in Markdown, printed a row at a time, as the manual has them.

export function printRow(cells: (string | number | undefined)[]): void {
  console.log(`| ${cells.map((cell) => cell ?? "–").join(" | ")} |`);
}

export function printHead(names: string[]): void {
  console.log();
  printRow(names);
  console.log(`|${"---|".repeat(names.length)}`);
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
}

export function ratio(over: number, under: number): string {
  return `${Number((over / under).toPrecision(2)).toLocaleString("en")}×`;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export const ms = (value: number): string => (Number.isNaN(value) ? "–" : `${Math.round(value)} ms`);
export const verdict = (met: boolean): string => (met ? "met" : "missed");
