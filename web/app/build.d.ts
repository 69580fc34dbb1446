/** What web/build.ts works out, and puts in the bundle. */
declare module "gramfold:build" {
  type Parts = import("./engine/download.ts").Parts;
  /** Hashed names, relative to the bundle. */
  export const files: Record<"engineWorker" | "layoutWorker" | "course" | "glossary", string> &
    Record<"engine" | "graphviz", Parts>;
  /** The files of a SCORM package: each one's name in the zip, and its address relative to the bundle. */
  export const player: Record<string, string | Required<Parts>>;
  export const catalog: import("./engine/messages.ts").CatalogResponse;
  /** The answers of the engine and Graphviz on the gallery's first entry. */
  export const opening: {
    learned: import("./engine/messages.ts").LearnResponse;
    tested: import("./engine/messages.ts").TestResponse;
    ran: import("./engine/messages.ts").RunResponse;
    svg: string;
  };
}

declare module "*.css";
