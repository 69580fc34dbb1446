/** "1,200". */
export function numeral(n: number): string {
  return n.toLocaleString("en");
}

/** "1 state", "1,200 states". */
export function count(n: number, noun: string): string {
  return `${numeral(n)} ${noun}${n === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
