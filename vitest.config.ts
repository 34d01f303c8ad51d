import { configDefaults, defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The fault tests read /proc.
    exclude: [...configDefaults.exclude, ...(process.platform === "linux" ? [] : ["test/faults/**"])],
    globalSetup: ["test/support/announce-skips.ts"],
    // Only a guard against hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 60_000 } },
    pool: "forks",
  },
});
