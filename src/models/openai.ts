import { type Message, type Reply, type ToolCall, type WireFormat, withoutReasoning } from "./chat.ts";
import { asCount, asList, asObject, asText, parseJson } from "./json.ts";

/** The finish reasons with which OpenRouter and DeepSeek report a failure in the middle of a reply. */
const FAILED = new Set<unknown>(["error", "insufficient_system_resource"]);

function toWire(message: Message, hasTools: boolean): unknown[] {
  if (message.role === "user") return [{ role: "user", content: message.text }];
  if (message.role === "tool") {
    return message.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
  }
  const { tool_calls, reasoning_content, reasoning_details } = asObject(message.native?.[0]);
  const calls = message.calls.map(({ id, name, input }, index) => ({
    ...asObject(asList(tool_calls)[index]),
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input ?? {}) },
  }));
  // In a tool loop DeepSeek and OpenRouter need their reasoning back, even when it is empty.
  const reasoning = hasTools && { reasoning_content, reasoning_details };
  return [{ role: "assistant", content: message.text, ...reasoning, ...(calls.length > 0 && { tool_calls: calls }) }];
}

function toCall(value: unknown, index: number): ToolCall {
  const call = asObject(value);
  const { name, arguments: written } = asObject(call.function);
  // Some local servers give no ID, or the arguments as an object.
  const input = typeof written === "string" ? parseJson(written || "{}") : written;
  return { id: asText(call.id) || `call_${index}`, name: asText(name), input };
}

function answerIn(content: unknown): string {
  const text = Array.isArray(content) ? content.map((part) => asText(asObject(part).text)).join("") : asText(content);
  return withoutReasoning(text);
}

/** Chat Completions, as served by OpenAI, OpenRouter, Ollama, llama.cpp and vLLM. */
export const openai: WireFormat = {
  url: (baseUrl) => `${baseUrl}${new URL(baseUrl).pathname === "/" ? "/v1" : ""}/chat/completions`,

  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),

  body: (model, { system, messages, tools, replyTokens }, limitName) => ({
    model,
    messages: [
      { role: "system", content: system },
      ...messages.flatMap((message) => toWire(message, tools.length > 0)),
    ],
    [limitName]: replyTokens,
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
  }),

  read(body) {
    const { choices, usage } = asObject(body);
    const choice = asObject(asList(choices)[0]);
    if (!choice.message || FAILED.has(choice.finish_reason)) return undefined;
    const { content, tool_calls, refusal } = asObject(choice.message);
    const refused = refusal || choice.finish_reason === "content_filter";
    const reply: Reply = {
      role: "assistant",
      text: answerIn(content),
      calls: asList(tool_calls).map(toCall),
      end: choice.finish_reason === "length" ? "cut" : refused ? "refused" : "complete",
      native: [choice.message],
    };
    const { prompt_tokens, completion_tokens } = asObject(usage);
    return { reply, usage: { input: asCount(prompt_tokens), output: asCount(completion_tokens) } };
  },
};
