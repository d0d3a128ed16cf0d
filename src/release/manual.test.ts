import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { buildProgram } from "../cli/program.js";
import { blindEnvironment } from "../testing/run-cli.js";
import { scratchDir } from "../testing/scratch.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const textOf = (page: string) => readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");
const blocksOf = (page: string) =>
  Array.from(textOf(page).matchAll(/^```(\w*)\n(.*?)^```/gms), ([, language, text]) => ({ language, text }));
const runnable = (page: string) => blocksOf(page).filter(({ language }) => language === "sh" || language === "js");

/** An empty folder in which the package is installed and its examples are at hand. */
function readersFolder(): string {
  const folder = scratchDir();
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules", "sababu"), "junction");
  return folder;
}

describe.for(PAGES)("%s", (page) => {
  if (runnable(page).length > 0) {
    test("its `sh` and `js` blocks run, in order", (context) => {
      if (process.platform === "win32") context.skip("needs a POSIX shell");
      const cwd = readersFolder();
      const options = { cwd, env: blindEnvironment(cwd), encoding: "utf8", maxBuffer: 2 ** 26 } as const;
      const command = `sababu() { "${process.execPath}" node_modules/sababu/dist/cli/main.js "$@"; }\n`;
      for (const { language, text } of runnable(page)) {
        writeFileSync(join(cwd, "example.mjs"), text);
        const { status, stderr } =
          language === "sh"
            ? spawnSync("sh", ["-ec", command + text], options)
            : spawnSync(process.execPath, ["example.mjs"], options);
        expect(status, `${text}\n${stderr}`).toBe(0);
      }
    });
  }

  test("the commands and flags that it shows exist, and its links lead somewhere", () => {
    const shown = textOf(page).matchAll(/(?:^\$ (?:\w+=\S+ )*(?:npx )?|`)sababu ([^`\n#|>&]*)/gm);
    const unknown = Array.from(shown, ([, line]) => line.trim().split(/\s+/)).flatMap((words) => {
      let command = buildProgram();
      for (const word of words) {
        if (command.commands.length === 0 || !/^[a-z-]+$/.test(word) || word.startsWith("-")) break;
        command = command.commands.find((each) => each.name() === word);
        if (!command) return words.join(" ");
      }
      const known = ["--help", ...command.options.map((option) => option.long)];
      return words
        .filter((word) => word.startsWith("--") && !known.includes(word))
        .map((flag) => `${words[0]} ${flag}`);
    });
    const links = Array.from(textOf(page).matchAll(/\]\((?!https?:)([^)#]+)/g), ([, target]) => target);
    expect([...unknown, ...links.filter((target) => !existsSync(join(ROOT, dirname(page), target)))]).toEqual([]);
  });
});
