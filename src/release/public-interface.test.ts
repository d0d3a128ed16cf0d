import { readFileSync, writeFileSync } from "node:fs";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { z } from "zod";
import { buildProgram } from "../cli/program.js";
import { configSchema } from "../config/config-schema.js";
import { openTestServer } from "../server/testing/open-test-server.js";
import { librarySurface } from "./testing/library-surface.js";

const SNAPSHOT = new URL("public-interface.txt", import.meta.url);

function commandLines(command: Command, path: string): string[] {
  return [
    path,
    ...command.registeredArguments.map((_, index) => `${path} ARGUMENT-${index + 1}`),
    ...command.options.map((option) => `${path} ${option.long}`),
    ...command.commands.flatMap((each) => commandLines(each, `${path} ${each.name()}`)),
  ];
}

/** The names of a JSON Schema's fields, to a depth. */
function fields(schema, path: string, depth: number): string[] {
  if (!schema || depth === 0) return [];
  return [
    ...[schema.items, schema.anyOf, schema.oneOf, schema.allOf].flat().flatMap((each) => fields(each, path, depth)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => [
      path + name,
      ...fields(each, `${path}${name}.`, depth - 1),
    ]),
  ];
}

async function serviceLines(): Promise<string[]> {
  const { call } = await openTestServer();
  const { paths } = (await call(null, "GET", "/openapi.json")).json();
  const json = (body) => body?.content?.["application/json"]?.schema;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const route = `route ${method.toUpperCase()} ${path}`;
      return [
        route,
        ...parameters.filter((each) => each.in === "query").map(({ name }) => `${route} ?${name}`),
        ...fields(json(requestBody), `${route} takes `, 2),
        ...Object.values(responses).flatMap((response) => fields(json(response), `${route} gives `, 1)),
      ];
    }),
  );
  const { tools } = (await call("service", "POST", "/mcp", { jsonrpc: "2.0", id: 1, method: "tools/list" })).json()
    .result;
  const toolLines = tools.flatMap(({ name, inputSchema, outputSchema }) => [
    ...fields(inputSchema, `tool ${name} takes `, 2),
    ...fields(outputSchema, `tool ${name} gives `, 1),
  ]);
  return [...routes, ...toolLines];
}

test("every released name is still there, and every new one is recorded", async () => {
  const present = new Set([
    ...commandLines(buildProgram(), "command sababu"),
    ...fields(z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any" }), "setting ", 5),
    ...(await serviceLines()),
    ...librarySurface(),
  ]);
  const read = () => new Set(readFileSync(SNAPSHOT, "utf8").split(/\r?\n/).filter(Boolean));
  // It only ever adds, so that a removal cannot be waved through.
  if (process.env.SABABU_TEST_RECORD)
    writeFileSync(SNAPSHOT, `${[...new Set([...read(), ...present])].sort().join("\n")}\n`);
  const recorded = read();
  expect(
    [...recorded].filter((line) => !present.has(line)),
    "programs depend on these",
  ).toEqual([]);
  expect(
    [...present].filter((line) => !recorded.has(line)),
    "run again with SABABU_TEST_RECORD=1",
  ).toEqual([]);
});
