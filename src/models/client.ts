import { setTimeout as sleep } from "node:timers/promises";
import { RpgraphError } from "../graph/errors.ts";
import { anthropic } from "./anthropic.ts";
import {
  type ChatRequest,
  estimateTokens,
  type Reply,
  requestTokens,
  type Usage,
  type WireFormat,
  type WireRequest,
} from "./chat.ts";
import { hasCode, networkError, RetryableError, responseError } from "./errors.ts";
import { type Response, type Send, senderFor } from "./http.ts";
import { parseJson } from "./json.ts";
import { openai } from "./openai.ts";
import type { ModelOptions } from "./options.ts";
import { responses } from "./responses.ts";
import { type ModelSettings, resolveModel } from "./settings.ts";

const ATTEMPTS = 6;
/** A request that timed out may have been billed. */
const TIMEOUT_ATTEMPTS = 2;
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 120_000;
const MAX_REPLY_TOKENS = 8192;
const MIN_REPLY_TOKENS = 256;
/** A reply that reasoning used up is asked for again with so many times the room. */
const REASONING_GROWTH = 4;
/** A prompt can take this much more than its estimate. */
const ESTIMATE_MARGIN = 1.25;

export interface ClientHooks {
  /** Told of each retry. */
  warn?: (message: string) => void;
  signal?: AbortSignal;
  /** Waits for so many milliseconds. */
  pause?: (milliseconds: number) => Promise<void>;
}

interface Exchange {
  reply: Reply;
  usage: Usage;
}

export async function connect(options: ModelOptions, hooks: ClientHooks = {}): Promise<ModelClient> {
  return new ModelClient(await resolveModel(options), hooks);
}

/** The share of a context window that is kept for the reply. */
export function replyTokensFor(context: number): number {
  return Math.min(MAX_REPLY_TOKENS, Math.floor(context / 4));
}

/** Whether a reply was cut because most of its tokens went on reasoning. */
function ranOutReasoning({ reply, usage }: Exchange, { answerStart }: ChatRequest): boolean {
  if (reply.end !== "cut") return false;
  const visible = estimateTokens(reply.text);
  return visible === 0 || usage.output > 2 * visible + MIN_REPLY_TOKENS || answerStart?.test(reply.text) === false;
}

/** One run's connection to a model. Call `chat` as often as you like at once: it queues, retries and counts tokens. */
export class ModelClient {
  readonly settings: ModelSettings;
  /** As the server counted them, or estimated where it did not. */
  readonly usage: Usage = { input: 0, output: 0 };
  requests = 0;
  private readonly hooks: ClientHooks;
  private readonly inFlight = new Set<Promise<unknown>>();
  /** The most that the requests in flight can still cost. */
  private reserved = 0;
  /** A rate limit holds for every request, not only the one that met it. */
  private cooldown: Promise<unknown> = Promise.resolve();
  private limitName: string;
  private wire: WireFormat;
  private readonly fetch: Send;
  /** The tokens added to each reply's limit, once the model has shown that it reasons before it answers. */
  private reasoningTokens = 0;
  /** The longest reply that the server allows, once it has refused a longer one. */
  private replyCeiling = Infinity;

  constructor(settings: ModelSettings, hooks: ClientHooks = {}) {
    this.settings = settings;
    this.hooks = hooks;
    this.wire = settings.provider === "anthropic" ? anthropic : openai;
    this.fetch = senderFor(settings.baseUrl);
    this.limitName = new URL(settings.baseUrl).hostname === "api.openai.com" ? "max_completion_tokens" : "max_tokens";
  }

  /**
   * A reply that was cut short or refused is returned, and says so. Of the errors, a caller can recover from
   * `context_overflow` and `model_timeout` by sending less; `token_cap` and the others end the run.
   */
  async chat(request: ChatRequest): Promise<Reply> {
    const { context } = this.settings;
    const answerTokens = request.replyTokens ?? replyTokensFor(context);
    const room = Math.max(answerTokens, Math.floor(context - requestTokens(request) * ESTIMATE_MARGIN));
    const limitNow = (): number => Math.min(answerTokens + this.reasoningTokens, room, this.replyCeiling);
    let limit = limitNow();
    let exchange = await this.enqueue(request, limit);
    while (ranOutReasoning(exchange, request)) {
      const unfinished: Reply = { ...exchange.reply, onlyReasoning: true };
      const earlier = this.reasoningTokens;
      this.reasoningTokens = Math.max(earlier, Math.min(context, limit * REASONING_GROWTH) - answerTokens);
      const larger = limitNow();
      if (larger <= limit) return unfinished;
      try {
        exchange = await this.enqueue(request, larger);
      } catch (error) {
        if (!hasCode(error, "model_request", "context_overflow")) throw error;
        this.replyCeiling = Math.max(limit, replyTokensFor(context));
        return unfinished;
      }
      limit = larger;
    }
    return exchange.reply;
  }

  /** Waits until the request fits under the concurrency and the token cap. */
  private async enqueue(request: ChatRequest, wanted: number): Promise<Exchange> {
    const { concurrency, maxTokens } = this.settings;
    const prompt = requestTokens(request);
    const left = (): number => maxTokens - this.usage.input - this.usage.output - this.reserved - prompt;
    while (this.inFlight.size >= concurrency || (this.inFlight.size > 0 && left() < wanted)) {
      await Promise.race(this.inFlight);
    }
    if (left() < Math.min(wanted, MIN_REPLY_TOKENS)) {
      throw new RpgraphError(
        "token_cap",
        `The next request would pass the cap of ${maxTokens} tokens. Run again to go on, or raise --max-tokens.`,
      );
    }
    const replyTokens = Math.min(wanted, left());
    this.reserved += prompt + replyTokens;
    const exchange = this.retry({ ...request, tools: request.tools ?? [], replyTokens });
    const release = (): void => {
      this.reserved -= prompt + replyTokens;
      this.inFlight.delete(settled);
    };
    const settled = exchange.then(release, release);
    this.inFlight.add(settled);
    return exchange;
  }

  private async retry(request: WireRequest): Promise<Exchange> {
    const { warn, signal, pause = (time: number): Promise<void> => sleep(time, undefined, { signal }) } = this.hooks;
    for (let attempt = 1; ; attempt++) {
      await this.cooldown;
      try {
        return await this.send(request);
      } catch (error) {
        if (hasCode(error, "content_filter")) {
          return { reply: { role: "assistant", text: "", calls: [], end: "refused" }, usage: { input: 0, output: 0 } };
        }
        if (!(error instanceof RetryableError)) throw error;
        if (attempt >= (error.code === "model_timeout" ? TIMEOUT_ATTEMPTS : ATTEMPTS)) throw error;
        const wait = error.wait ?? FIRST_PAUSE * 2 ** attempt * (0.5 + Math.random() / 2);
        const seconds = Math.ceil(wait / 1000);
        if (wait > LONGEST_PAUSE) throw new RpgraphError(error.code, `${error.message} It asks for ${seconds} s.`);
        warn?.(`${error.code.replace("_", " ")}: trying again in ${seconds} s`);
        // An abort ends the pause, and `send` then reports it.
        const paused = pause(wait).catch(() => undefined);
        if (error.wait !== undefined) this.cooldown = Promise.all([this.cooldown, paused]);
        await paused;
      }
    }
  }

  private async send(request: WireRequest): Promise<Exchange> {
    const { baseUrl, apiKey, model, timeout } = this.settings;
    const { wire, limitName } = this;
    const timer = AbortSignal.timeout(Math.ceil(timeout * 1000));
    let response: Response;
    let text: string;
    try {
      response = await this.fetch(wire.url(baseUrl), {
        method: "POST",
        headers: { "content-type": "application/json", ...wire.headers(apiKey) },
        // Half of a surrogate pair, left by cutting a text, makes the body invalid.
        body: JSON.stringify(wire.body(model, request, limitName), (_, value) =>
          typeof value === "string" ? value.replace(/\p{Cs}/gu, "\uFFFD") : value,
        ),
        // Code and key go only to the server that the user named.
        redirect: "manual",
        signal: this.hooks.signal ? AbortSignal.any([timer, this.hooks.signal]) : timer,
      });
      text = await response.text();
    } catch (error) {
      if (this.hooks.signal?.aborted) throw new RpgraphError("interrupted", "The run was interrupted.");
      throw networkError(timer.aborted ? timer.reason : error, this.settings);
    }
    const result = response.ok ? wire.read(parseJson(text)) : undefined;
    if (!result) {
      // Newer OpenAI models know only the new name, and many other servers only the old one.
      if (limitName === "max_tokens" && /max_tokens.{0,80}max_completion_tokens. instead/.test(text.slice(0, 2000))) {
        this.limitName = "max_completion_tokens";
        return this.send(request);
      }
      // A model that needs the Responses API says so, and no list of such models would stay current.
      if (wire === openai && [400, 404].includes(response.status) && text.includes("v1/responses")) {
        this.wire = responses;
        return this.send(request);
      }
      throw responseError(response, text, this.settings, this.requests > 0);
    }
    this.requests++;
    this.usage.input += result.usage.input || requestTokens(request);
    this.usage.output += result.usage.output || estimateTokens(result.reply.text);
    return result;
  }
}
