import { launchOptions } from "./site.ts";

const journeys = "journeys.spec.mjs";

export default {
  outputDir: "../../build/e2e",
  workers: 1,
  retries: 0,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: "chromium", testIgnore: journeys },
    // These compile the engine anew for each page, which a busy machine makes slow.
    ...["firefox", "webkit"].map((name) => ({
      name,
      testMatch: journeys,
      timeout: 480_000,
      expect: { timeout: 120_000 },
    })),
  ],
  use: {
    launchOptions,
    serviceWorkers: "block",
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  },
};
