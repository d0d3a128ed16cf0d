import { Agent, request } from "node:http";

/** `expected` must be in every reply, so that a quick failure or fallback cannot pass for speed. */
export type Target = { url: string; headers: Record<string, string>; body(index: number): object; expected: string };
export type Load = { requests: number; per_second: number; median_ms: number; p99_ms: number };

let sent = 0;

function post(target: Target, agent: Agent): Promise<void> {
  return new Promise((resolve, reject) => {
    const headers = { "content-type": "application/json", ...target.headers };
    request(target.url, { method: "POST", agent, headers }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => {
        text += chunk;
      });
      response.on("end", () =>
        response.statusCode === 200 && text.includes(target.expected)
          ? resolve()
          : reject(new Error(`${target.url} answered ${response.statusCode}: ${text.slice(-600)}`)),
      );
    })
      .on("error", reject)
      .end(JSON.stringify(target.body(sent++)));
  });
}

export async function load(
  target: Target,
  connections: number,
  { seconds = Infinity, requests = Infinity },
): Promise<Load> {
  const agent = new Agent({ keepAlive: true });
  const times: number[] = [];
  const started = performance.now();
  const keepAsking = async (): Promise<void> => {
    for (let at = performance.now(); at - started < seconds * 1000 && times.length < requests; at = performance.now()) {
      await post(target, agent);
      times.push(performance.now() - at);
    }
  };
  await Promise.all(Array.from({ length: connections }, keepAsking)).finally(() => agent.destroy());
  const per_second = (times.length * 1000) / (performance.now() - started);
  times.sort((a, b) => a - b);
  const quantile = (share: number): number => times[Math.floor(share * (times.length - 1))] ?? Number.NaN;
  return { requests: times.length, per_second, median_ms: quantile(0.5), p99_ms: quantile(0.99) };
}
