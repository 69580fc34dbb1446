/** "5 Jan, 14:30", as the reader's own locale has it. */
export function when(time: number | string): string {
  return new Date(time).toLocaleString(undefined, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}
