import { defineConfig } from "vitest/config";

// The suites that need an outside server's URL.
export default defineConfig({ test: { include: ["src/**/*.outside.test.ts"], testTimeout: 180_000 } });
