// What particular providers do, each shown by a scripted server.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect as dial } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/models/client.ts";
import { setVariables } from "../workspace/folder.ts";
import { scriptedServer } from "./server.ts";

const HELLO = { system: "Be brief.", messages: [{ role: "user", text: "Hello" }] };
const TOOL = { name: "look", description: "Looks.", parameters: { type: "object" } };
const ok = (body) => ({ status: 200, body });
const failure = (status, error) => ({ status, body: { error } });

async function setUp(script, options = {}) {
  const server = await scriptedServer(script);
  const pauses = [];
  const client = await connect({ ...server.options, ...options }, { pause: async (time) => void pauses.push(time) });
  return { ...server, client, pauses };
}

async function callAndAnswer(client) {
  const reply = await client.chat({ ...HELLO, tools: [TOOL] });
  const results = reply.calls.map(({ id }) => ({ id, text: "seen" }));
  const messages = [...HELLO.messages, reply, { role: "tool", results }];
  return [reply, await client.chat({ ...HELLO, messages, tools: [TOOL] })];
}

test("a model that takes tools only on the Responses API is asked there, and gets its reasoning back", async () => {
  const message = "Function tools with reasoning_effort are not supported here. Please use /v1/responses instead.";
  const output = [
    { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" },
    { type: "function_call", call_id: "c1", name: "look", arguments: '{"at":"x"}' },
  ];
  const done = [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "Done" }] }];
  const usage = { input_tokens: 5, output_tokens: 7 };
  const { client, requests } = await setUp([
    failure(400, { message }),
    ok({ output, usage }),
    ok({ output: done, usage }),
  ]);
  expect(await callAndAnswer(client)).toMatchObject([{ calls: [{ id: "c1", input: { at: "x" } }] }, { text: "Done" }]);
  expect(requests.map(({ url }) => url)).toEqual(["/v1/chat/completions", "/v1/responses", "/v1/responses"]);
  expect(requests[2].body).toMatchObject({
    store: false,
    tools: [{ type: "function", ...TOOL, strict: false }],
    input: [{ role: "user" }, ...output, { type: "function_call_output", call_id: "c1", output: "seen" }],
  });
  expect(client.usage).toEqual({ input: 10, output: 14 });
});

test.each([{ reasoning_content: "Hm" }, { reasoning_content: "" }, { reasoning_details: [{ signature: "s" }] }])(
  "a tool loop sends back %j",
  async (reasoning) => {
    const tool_calls = [{ id: "c1", type: "function", function: { name: "look", arguments: "{}" }, extra_content: 1 }];
    const message = { role: "assistant", content: "", tool_calls, ...reasoning };
    const { client, requests } = await setUp([ok({ choices: [{ message }] }), "Done"]);
    await callAndAnswer(client);
    expect(requests[1].body.messages[2]).toEqual(message);
  },
);

const thinksFor = (tokens) => (request) =>
  request.body.max_tokens < tokens ? { end: "cut", usage: [5, request.body.max_tokens] } : "Hi";

test("a model that reasons past the reply's limit gets more room, for the rest of the run", async () => {
  const { client, requests } = await setUp(thinksFor(20_000));
  expect([(await client.chat(HELLO)).text, (await client.chat(HELLO)).text]).toEqual(["Hi", "Hi"]);
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([8192, 32_768, 32_768]);
});

test("the room for reasoning stays within the window, and within what the server allows", async () => {
  const small = await setUp(thinksFor(Infinity), { context: 4000 });
  expect(await small.client.chat(HELLO)).toMatchObject({ end: "cut", onlyReasoning: true });
  expect(small.requests.map(({ body }) => body.max_tokens)).toEqual([1000, 3995]);
  const { client, requests } = await setUp([
    { end: "cut" },
    failure(400, { message: "max_tokens is too large" }),
    "Hi",
  ]);
  expect([(await client.chat(HELLO)).onlyReasoning, (await client.chat(HELLO)).text]).toEqual([true, "Hi"]);
  expect(requests[2].body.max_tokens).toBe(8192);
});

test.each([
  failure(400, { code: "content_filter", message: "Filtered.", innererror: { code: "ResponsibleAIPolicyViolation" } }),
  failure(403, { code: 403, message: "Moderated.", metadata: { reasons: ["violence"], flagged_input: "kill()" } }),
])("a content filter's $status is a refusal, not a failure", async (step) => {
  const { client } = await setUp([step]);
  expect((await client.chat(HELLO)).end).toBe("refused");
});

test.each([
  [{ choices: [{ finish_reason: "error", message: { content: "Hal" }, error: { code: 502, message: "Lost" } }] }],
  [{ choices: [{ finish_reason: "error", message: { content: "Hal" } }] }],
  [{ choices: [] }],
  ['{"choices": [{"mess'],
  [""],
])("status 200 with %j is tried again", async (body) => {
  const { client } = await setUp([ok(body), "Hi"]);
  expect((await client.chat(HELLO)).text).toBe("Hi");
});

test("a web page is tried again only from a server that has replied before", async () => {
  const { client } = await setUp([ok("<html>"), "Hi", ok("<html>"), "Again"]);
  await expect(client.chat(HELLO)).rejects.toThrow("Check --base-url");
  expect([(await client.chat(HELLO)).text, (await client.chat(HELLO)).text]).toEqual(["Hi", "Again"]);
});

test("a delay in the body is honoured", async () => {
  const details = [{ violations: [] }, { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "17.5s" }];
  const { client, pauses } = await setUp([{ status: 429, body: [{ error: { code: 429, details } }] }, "Hi"]);
  await client.chat(HELLO);
  expect(pauses).toEqual([17_500]);
});

test("the proxy of the environment is used, but not for this machine's usual names or those in NO_PROXY", async () => {
  const { options } = await scriptedServer(["Hi"]);
  const port = Number(new URL(options.baseUrl).port);
  let tunnels = 0;
  const proxy = createServer().on("connect", (_, socket) => {
    tunnels++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(dial(port, "127.0.0.1")).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const tunnelsAfter = async (baseUrl, NO_PROXY) => {
    setVariables({ HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY });
    expect((await (await connect({ ...options, baseUrl })).chat(HELLO)).text).toBe("Hi");
    return tunnels;
  };
  // The same scripted server, by an address that counts as another machine's.
  const remote = `http://[::ffff:127.0.0.1]:${port}/v1`;
  expect([await tunnelsAfter(options.baseUrl), await tunnelsAfter(remote, "*"), await tunnelsAfter(remote)]).toEqual([
    0, 0, 1,
  ]);
});
