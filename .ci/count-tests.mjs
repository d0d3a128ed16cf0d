// Prints the totals from vitest's JSON report, and fails if any test was skipped.
import { readFileSync } from "node:fs";

const tests = JSON.parse(readFileSync(process.argv[2], "utf8")).testResults.flatMap((file) => file.assertionResults);
const count = (status) => tests.filter((test) => test.status === status).length;
const skipped = tests.filter((test) => test.status !== "passed" && test.status !== "failed");

for (const test of skipped) console.log(`Skipped: ${test.fullName}`);
console.log(`${count("passed")} passed, ${count("failed")} failed, ${skipped.length} skipped`);
process.exitCode = tests.length > 0 && count("passed") === tests.length ? 0 : 1;
