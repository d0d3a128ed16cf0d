import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "web/**/*.test.ts"],
    // Suites that need an outside server's URL run by their own command.
    exclude: ["**/*.outside.test.ts", "**/node_modules/**"],
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
