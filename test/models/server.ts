import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { folder, setVariables } from "../workspace/folder.ts";

export const FORMATS = ["openai", "anthropic"];

/** Hides the user's own keys and model settings, so that no test can reach a real provider. */
export function isolate(variables = {}) {
  const own = Object.keys(process.env).filter((name) => /^(RPGRAPH|OPENAI|ANTHROPIC|OPENROUTER)_|_proxy$/i.test(name));
  setVariables({
    ...Object.fromEntries(own.map((name) => [name, undefined])),
    XDG_CONFIG_HOME: folder(),
    ...variables,
  });
}

function openaiReply({ text = "", calls = [], end, usage = [100, 10] }) {
  const tool_calls = calls.map(({ name, input }, index) => ({
    id: `call${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const finish_reason = { cut: "length", refused: "content_filter" }[end] ?? (calls.length ? "tool_calls" : "stop");
  return {
    choices: [{ index: 0, finish_reason, message: { role: "assistant", content: text || null, tool_calls } }],
    usage: { prompt_tokens: usage[0], completion_tokens: usage[1] },
  };
}

function anthropicReply({ text = "", calls = [], end, usage = [100, 10] }) {
  const uses = calls.map((call, index) => ({ type: "tool_use", id: `call${index}`, ...call }));
  return {
    type: "message",
    role: "assistant",
    content: [...(text ? [{ type: "text", text }] : []), ...uses],
    stop_reason: { cut: "max_tokens", refused: "refusal" }[end] ?? (calls.length ? "tool_use" : "end_turn"),
    usage: { input_tokens: usage[0], output_tokens: usage[1] },
  };
}

function textOf({ content }) {
  return Array.isArray(content) ? content.map((block) => block.text ?? block.content ?? "").join("\n") : content;
}

/**
 * A chat server on loopback that speaks both wire formats, until the test ends.
 *
 * `script` is a list of steps whose last one repeats, or a function from a request to a step. A step is the reply's
 * text, `{text, calls: [{name, input}], end: "cut" | "refused", usage: [input, output]}`, a raw response
 * `{status, body, headers}`, `{hang: true}` or `{drop: true}`. A request is `{url, headers, body, system, turns}`,
 * where `turns` are the texts of its messages. Pass `options` to whatever takes model options.
 */
export async function scriptedServer(script, provider = "openai") {
  isolate();
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const turns = (body.messages ?? body.input).filter((message) => message.role !== "system").map(textOf);
    const system = body.system ?? body.instructions ?? body.messages[0].content;
    const request = { url: incoming.url, headers: incoming.headers, body, system, turns };
    const index = requests.push(request) - 1;
    const planned = Array.isArray(script) ? (script[index] ?? script.at(-1)) : await script(request, index);
    const step = typeof planned === "string" ? { text: planned } : planned;
    if (step.hang) return;
    if (step.drop) return response.destroy();
    const answer = step.status ? step.body : (incoming.url.endsWith("/messages") ? anthropicReply : openaiReply)(step);
    response.writeHead(step.status ?? 200, { "content-type": "application/json", ...step.headers });
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { requests, close, options: { provider, model: "scripted", baseUrl, apiKey: "secret-key" } };
}
