import { describe, expect, it } from "vitest";
import { z } from "zod";
import type { ConfigInput } from "../../config/config-schema.js";
import { needsVariable } from "../../testing/needs.js";
import { openTestSababu } from "../../testing/open-test-sababu.js";
import { CLOUD, LOCAL, lotRequest, openTestGateway } from "../testing/open-test-gateway.js";

const schema = z.object({ confidence: z.number().min(0).max(1), tags: z.array(z.string()).default([]) });
const images = [{ bytes: Uint8Array.of(1, 2, 3), media_type: "image/jpeg" }];

async function sent(model: string, settings: ConfigInput["gateway"] = { photos_to_cloud: true }) {
  const { gateway, fake, log } = await openTestGateway(model, settings);
  fake.reply = () => '{"confidence":0.5}';
  const answer = await gateway.ask({ ...lotRequest(), schema, images });
  expect(answer).toMatchObject({ answered: true, value: { confidence: 0.5 } });
  return { ...fake.calls[0], entry: (await log())[0] };
}

describe("on the wire", () => {
  it("Ollama", async () => {
    expect(await sent("ollama/llava", {})).toMatchObject({
      path: "/api/chat",
      body: {
        model: "llava",
        stream: false,
        think: false,
        truncate: false,
        shift: false,
        format: { type: "object" },
        options: { temperature: 0.1, num_predict: 512, num_ctx: expect.any(Number) },
        messages: [{ role: "system" }, { role: "user", images: ["AQID"] }],
      },
      entry: { tokens_used: 312, cost_usd: 0, cloud: false, photos_sent: 1 },
    });
  });

  it("Ollama, for models with ways of their own", async () => {
    const { gateway, fake } = await openTestGateway("");
    fake.tags = [{ name: "gpt-oss:20b" }, { name: "llama3.2-vision:latest", capabilities: ["vision"] }];
    for (const model of ["ollama/gpt-oss:20b", "ollama/llama3.2-vision"]) {
      await gateway.word({ ...lotRequest(), models: [model], images: [...images, ...images] });
    }
    expect(fake.calls).toMatchObject([{ body: { think: "low" } }, { body: { messages: [{}, { images: ["AQID"] }] } }]);
  });

  it("a local server that copies OpenAI, which gets photos and not OpenAI's key", async () => {
    const { fake } = await openTestGateway("");
    const providers = { lab: { base_url: `${fake.url}/v1`, local: true } };
    const { gateway, log } = await openTestGateway("lab/qwen", { providers });
    await gateway.word({ ...lotRequest(), images });
    expect(fake.calls).toMatchObject([{ headers: { authorization: "Bearer none" }, body: { max_tokens: 512 } }]);
    expect(await log()).toMatchObject([{ cloud: false, cost_usd: 0, photos_sent: 1 }]);
  });

  it("OpenAI", async () => {
    const call = await sent(CLOUD);
    const strict = { additionalProperties: false, required: ["confidence", "tags"] };
    expect(call).toMatchObject({
      path: "/v1/chat/completions",
      headers: { authorization: "Bearer sk-test-openai" },
      body: {
        max_completion_tokens: 512,
        response_format: { type: "json_schema", json_schema: { strict: true, schema: strict } },
      },
    });
    expect(call.text).toContain("data:image/jpeg;base64,AQID");
    expect(call.text).not.toContain('"default"');
  });

  it("OpenRouter", async () => {
    expect(
      await sent("openrouter/vendor/model", { providers: { openrouter: { zero_retention: true } } }),
    ).toMatchObject({
      path: "/api/v1/chat/completions",
      headers: { authorization: "Bearer sk-test-router" },
      body: { model: "vendor/model", provider: { data_collection: "deny", require_parameters: true, zdr: true } },
      entry: { served_by: "served/model-1" },
    });
  });

  it("Anthropic", async () => {
    const call = await sent("anthropic/claude-haiku-4-5");
    expect(call).toMatchObject({
      path: "/v1/messages",
      headers: { "x-api-key": "sk-test-anthropic", "anthropic-version": "2023-06-01" },
      body: {
        temperature: 0.1,
        system: expect.any(String),
        messages: [{ content: [{ source: { data: "AQID" } }, { type: "text" }] }],
      },
      entry: { tokens_used: 260 },
    });
    expect(JSON.stringify(call.body?.output_config)).toMatch(/^(?!.*maximum).*json_schema/);
    expect((await sent("anthropic/claude-sonnet-5")).body).not.toHaveProperty("temperature");
  });

  it("drops the temperature for a model that refuses it", async () => {
    const { gateway, fake } = await openTestGateway(CLOUD);
    const refusal = {
      status: 400,
      body: { error: { message: "Unsupported value: 'temperature' does not support 0.1" } },
    };
    fake.reply = ({ body }) => ("temperature" in body ? refusal : "Fine.");
    for (let call = 0; call < 2; call++) expect((await gateway.word(lotRequest())).text).toBe("Fine.");
    expect(fake.calls).toHaveLength(3);
  });

  it.each([CLOUD, LOCAL, "ollama/llava:cloud"])("sends %s no photo by default", async (model) => {
    const call = await sent(model, { providers: { ollama: { allow_remote: true } } });
    expect(call.text).not.toContain("AQID");
  });
});

it("gets a reply that fits a schema from a real Ollama", { timeout: 180_000 }, async (context) => {
  const OLLAMA_HOST = needsVariable(context, "SABABU_TEST_OLLAMA_HOST", "an Ollama that .ci/start-ollama started");
  const config = { gateway: { deadline_seconds: 170, attempt_timeout_seconds: 170, health_timeout_seconds: 30 } };
  const { gateway } = await openTestSababu({
    env: { OLLAMA_HOST, SABABU_MODELS: "ollama/absent,ollama/smollm2" },
    config,
  });
  const answer = await gateway.ask({ ...lotRequest(), images, schema: z.object({ crop: z.enum(["wheat", "maize"]) }) });
  expect(answer).toMatchObject({
    value: { crop: expect.stringMatching(/wheat|maize/) },
    shown: { photos: 0 },
    receipt: { model: "ollama/smollm2", fallback_reason: expect.stringContaining("ollama pull absent") },
  });
  expect(answer.answered && answer.receipt.tokens_used).toBeGreaterThan(100);
});
