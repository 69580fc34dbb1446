/** Strokes on a grid of 16 by 16. */
const paths = {
  back: "M8 3.5L3.5 8 8 12.5M12.5 3.5L8 8l4.5 4.5",
  book: "M8 4C6.5 2.8 4 2.6 2 3v9.5c2-.4 4.5-.2 6 1 1.5-1.2 4-1.4 6-1V3c-2-.4-4.5-.2-6 1v9.5",
  cap: "M1.5 6L8 3l6.5 3L8 9zM4 7.3V11c1 1.8 7 1.8 8 0V7.3M14.5 6v4",
  check: "M3 8.5l3.2 3.2L13 4.5",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.2l2 1.3",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  down: "M8 3v10M4 9l4 4 4-4",
  download: "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M2 12.5v-9h4L7.5 5H13v2M2 12.5L3.8 7H14.5l-1.8 5.5z",
  forth: "M3.5 3.5L8 8l-4.5 4.5M8 3.5L12.5 8 8 12.5",
  leave: "M6.5 2.5H3v11h3.5M6.5 8H14M11 5l3 3-3 3",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
  minus: "M3.5 8h9",
  next: "M6 3.5L10.5 8 6 12.5",
  outward: "M5 11l6-6M6 5h5v5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l7.5 5L5 13z",
  pencil: "M2.5 13.5l.7-3.2L11 2.5 13.5 5l-7.8 7.8zM9.3 4.2l2.5 2.5",
  plus: "M3.5 8h9M8 3.5v9",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h2",
  stop: "M4.5 4.5h7v7h-7z",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5l3-2M8 8l5-3M8 11l6-3.5",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H8",
  up: "M8 13V3M4 7l4-4 4 4",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
