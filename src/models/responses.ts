import type { Message, Reply, WireFormat } from "./chat.ts";
import { asCount, asList, asObject, asText, parseJson } from "./json.ts";
import { openai } from "./openai.ts";

function toWire(message: Message): unknown[] {
  if (message.role === "user") return [{ role: "user", content: message.text }];
  if (message.role === "assistant") return message.native ?? [{ role: "assistant", content: message.text }];
  return message.results.map(({ id, text }) => ({ type: "function_call_output", call_id: id, output: text }));
}

/** OpenAI's Responses API, the only one on which its reasoning models take tools. */
export const responses: WireFormat = {
  url: (baseUrl) => openai.url(baseUrl).replace(/chat\/completions$/, "responses"),

  headers: openai.headers,

  body: (model, { system, messages, tools, replyTokens }) => ({
    model,
    instructions: system,
    input: messages.flatMap(toWire),
    max_output_tokens: replyTokens,
    // The server is to keep no code, so its reasoning has to travel with each request.
    store: false,
    include: ["reasoning.encrypted_content"],
    // Strict schemas allow no optional parameters.
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
  }),

  read(body) {
    const { output, status, incomplete_details, usage } = asObject(body);
    if (!Array.isArray(output) || status === "failed") return undefined;
    const items = output.map(asObject);
    const parts = items.flatMap((item) => (item.type === "message" ? asList(item.content).map(asObject) : []));
    const isRefused =
      asObject(incomplete_details).reason === "content_filter" || parts.some((part) => part.type === "refusal");
    const reply: Reply = {
      role: "assistant",
      text: parts.map((part) => asText(part.text)).join(""),
      calls: items
        .filter((item) => item.type === "function_call")
        .map((item) => ({
          id: asText(item.call_id),
          name: asText(item.name),
          input: parseJson(asText(item.arguments)),
        })),
      end: isRefused ? "refused" : status === "incomplete" ? "cut" : "complete",
      native: items,
    };
    const { input_tokens, output_tokens } = asObject(usage);
    return { reply, usage: { input: asCount(input_tokens), output: asCount(output_tokens) } };
  },
};
