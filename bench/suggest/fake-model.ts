// A chat-completions endpoint on loopback that answers at once.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const content = "The mycotoxin test is missing. Request a laboratory mycotoxin test before dispatch [1].";
const REPLY = JSON.stringify({
  id: "chatcmpl-1",
  object: "chat.completion",
  created: 1,
  model: "gpt-4o-mini",
  choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
  usage: { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 },
});

const server = createServer((request, response) => {
  request.resume().on("end", () => response.writeHead(200, { "content-type": "application/json" }).end(REPLY));
});
server.keepAliveTimeout = 600_000;
server.listen(0, "127.0.0.1", () =>
  console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
);
