// Requests and replies in a form that is the same for every provider, and estimates of their size.
export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema of type `object`. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Whatever the model wrote: check it before use. Undefined if it was not JSON. */
  input: unknown;
}

export interface Usage {
  input: number;
  output: number;
}

export interface Reply {
  role: "assistant";
  text: string;
  calls: ToolCall[];
  /** `cut`: the reply ran out of tokens, so its end is missing. `refused`: a content filter stopped it. */
  end: "complete" | "cut" | "refused";
  /** It was cut while the model was reasoning, and no more room was to be had. Its text is no answer. */
  onlyReasoning?: true;
  /** The reply's blocks as the server sent them. Signed reasoning must come back unchanged in a tool loop. */
  native?: unknown[];
}

export type Message =
  { role: "user"; text: string } | Reply | { role: "tool"; results: { id: string; text: string; isError?: boolean }[] };

export interface ChatRequest {
  system: string;
  messages: Message[];
  tools?: Tool[];
  /** The longest answer, in tokens. A model that reasons first gets more room for that. */
  replyTokens?: number;
  /** How an answer begins. A cut reply that begins otherwise is reasoning that the server did not mark as such. */
  answerStart?: RegExp;
}

export type WireRequest = Required<Omit<ChatRequest, "answerStart">>;

/** One of the HTTP dialects that chat servers speak. */
export interface WireFormat {
  url(baseUrl: string): string;
  headers(key: string | undefined): Record<string, string>;
  /** `limitName` is the name under which the server takes the reply's token limit. */
  body(model: string, request: WireRequest, limitName: string): unknown;
  /** Undefined if the body is not a reply in this format. */
  read(body: unknown): { reply: Reply; usage: Usage } | undefined;
}

/** Local models put their reasoning before the answer. Where the prompt template opens the tag, only its end shows. */
export function withoutReasoning(text: string): string {
  const end = /^\s*<think>/.test(text) ? /<\/think>\s*|$/.exec(text) : /<\/think>[ \t]*(\r?\n\s*|$)/.exec(text);
  return end ? text.slice(end.index + end[0].length) : text;
}

/** Tokenizers differ, so this is a guide: four characters of ASCII to a token, and one token for any other. */
export function estimateTokens(text: string): number {
  const extraBytes = Buffer.byteLength(text) - text.length;
  return Math.ceil(text.length / 4 + extraBytes * 0.375);
}

export function requestTokens({ system, messages, tools = [] }: ChatRequest): number {
  const texts = messages.flatMap((message) => {
    if (message.role === "tool") return message.results.map((result) => result.text);
    return message.role === "user" ? message.text : [message.text, JSON.stringify(message.calls)];
  });
  return estimateTokens([system, ...texts, ...tools.map((tool) => JSON.stringify(tool))].join("\n"));
}
