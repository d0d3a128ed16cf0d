import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const outDir = fileURLToPath(new URL("../dist/console", import.meta.url));

/** Compresses once, at the highest level, so that the server never has to. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle() {
    for (const name of readdirSync(outDir, { recursive: true, encoding: "utf8" })) {
      if (!/\.(js|css|html|svg)$/.test(name)) continue;
      const path = join(outDir, name);
      const bytes = readFileSync(path);
      writeFileSync(`${path}.br`, brotliCompressSync(bytes));
      writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
    }
  },
};

/** The typefaces' licence asks to travel with them. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    const source = ["@fontsource-variable/figtree", "@fontsource/newsreader"]
      .map((name) => readFileSync(new URL(`../node_modules/${name}/LICENSE`, import.meta.url), "utf8"))
      .join("\n\n");
    this.emitFile({ type: "asset", fileName: "font-licences.txt", source });
  },
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "/console/",
  plugins: [fontLicences, precompress],
  build: {
    outDir,
    rolldownOptions: { checks: { pluginTimings: false } },
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licences.txt" },
  },
});
