// Turns what a model server answers, or fails to, into an error that names the cause and says whether to try again.
import { messageOf, RpgraphError } from "../graph/errors.ts";
import type { Response } from "./http.ts";
import { asList, asObject, asText, parseJson } from "./json.ts";
import type { ModelSettings } from "./settings.ts";

/** An error that may not happen again. `wait` is the pause that the server asked for, in milliseconds. */
export class RetryableError extends RpgraphError {
  readonly wait: number | undefined;

  constructor(code: string, message: string, wait?: number) {
    super(code, message);
    this.wait = wait;
  }
}

const OVERFLOW =
  /context[ _](length|size|window|limit)|maximum context|(prompt|input) is too long|request[ _]too[ _]large|maximum model length/i;
const NO_MODEL =
  /model_not_found|not_found_error.*model|\bmodel\b.{0,200}(not found|not exist)|(unknown|invalid|not a valid) model/i;
const NO_CREDIT = /insufficient_quota|credit balance|billing_error/i;
const BAD_KEY = /api key not valid|pass a valid api key/i;
const FILTERED =
  /content_filter|content_policy_violation|content management policy|ResponsibleAIPolicyViolation|flagged_input|(was|were) flagged/i;
const MAX_CLUES = 4000;

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof RpgraphError && codes.includes(error.code);
}

function requestedWait({ headers }: Response, details: unknown): number | undefined {
  const value = headers.get("retry-after")?.trim() || undefined;
  const waits = [
    Number(headers.get("retry-after-ms") || Number.NaN),
    Number(value) * 1000,
    Date.parse(value ?? "") - Date.now(),
    // Gemini gives it in the body, as "17s".
    ...asList(details).map((detail) => Number.parseFloat(asText(asObject(detail).retryDelay)) * 1000),
  ];
  const wait = waits.find((candidate) => !Number.isNaN(candidate));
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** A server's words, fit for a terminal and without the key. */
function quoted(text: string, key: string | undefined): string {
  const safe = key && key.length >= 6 ? text.replaceAll(key, "[key]") : text;
  return JSON.stringify(
    safe
      .replace(/[\s\p{C}]+/gu, " ")
      .trim()
      .slice(0, 300),
  );
}

/** What went wrong, for a response that holds no reply. `hasReplied` says that this server has given good ones. */
export function responseError(
  response: Response,
  text: string,
  settings: ModelSettings,
  hasReplied: boolean,
): RpgraphError {
  const json = parseJson(text);
  // Gemini wraps its errors in a list.
  const body = asObject(Array.isArray(json) ? json[0] : json);
  const detail = asObject(body.error ?? asObject(asList(body.choices)[0]).error);
  // OpenRouter reports an upstream failure with status 200.
  const status = response.ok && typeof detail.code === "number" ? detail.code : response.status;
  const words = asText(detail.message) || asText(body.error) || asText(body.message) || text;
  const said = `${settings.baseUrl} answered ${status}: ${quoted(words, settings.apiKey)}.`;
  const clues = `${asText(detail.code)} ${asText(detail.type)} ${words.slice(0, MAX_CLUES)}`;
  if (status >= 300 && status < 400) {
    return new RpgraphError(
      "model_request",
      `${settings.baseUrl} redirects elsewhere. Give the final address as --base-url.`,
    );
  }
  if (status === 402 || NO_CREDIT.test(clues)) {
    return new RpgraphError(
      "no_credit",
      `The account is out of credit. ${said} Add credit, or choose another --provider.`,
    );
  }
  if ((status === 400 || status === 403) && FILTERED.test(text.slice(0, MAX_CLUES))) {
    return new RpgraphError("content_filter", said);
  }
  if (status !== 401 && status < 500 && NO_MODEL.test(clues)) {
    return new RpgraphError(
      "unknown_model",
      `There is no model ${JSON.stringify(settings.model)}. ${said} Check --model.`,
    );
  }
  if (status === 401 || status === 403 || BAD_KEY.test(clues)) {
    const cause = settings.apiKey ? "The key was refused." : "The server wants a key.";
    return new RpgraphError("bad_key", `${cause} ${said} Check ${settings.keySource}.`);
  }
  if (status === 413 || OVERFLOW.test(clues)) {
    return new RpgraphError(
      "context_overflow",
      `The prompt is too long for the model. ${said} Set --context to its window.`,
    );
  }
  const wait = requestedWait(response, detail.details);
  if (status === 429) {
    return new RetryableError("rate_limited", `${said} Try again later, or with a lower --concurrency.`, wait);
  }
  const isCutJson = json === undefined && /^\s*(\{|$)/.test(text);
  const isBrokenReply = status === 200 && (hasReplied || isCutJson || "choices" in body || body.status === "failed");
  if (isBrokenReply || status === 408 || status === 409 || status >= 500) {
    return new RetryableError("model_unavailable", `${said} Try again later.`, wait);
  }
  const advice = status === 404 || response.ok ? "Check --base-url and --provider." : "Check --model and --provider.";
  return new RpgraphError("model_request", `${said} That is not a chat reply. ${advice}`);
}

/** What went wrong, when no whole response came. */
export function networkError(error: unknown, { baseUrl, timeout, apiKey }: ModelSettings): RpgraphError {
  const { name, cause } = asObject(error);
  const code = asText(asObject(cause).code);
  if (name === "TimeoutError") {
    const advice = "Lower --context or --concurrency, or raise --timeout.";
    return new RetryableError("model_timeout", `${baseUrl} did not reply within ${timeout} s. ${advice}`);
  }
  const reason = code || quoted(messageOf(cause ?? error), apiKey);
  const message = `Could not reach ${baseUrl} (${reason}). Check that the server runs, and check --base-url and any HTTPS_PROXY.`;
  const isRetryable = /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_)/.test(code);
  return isRetryable
    ? new RetryableError("model_unreachable", message)
    : new RpgraphError("model_unreachable", message);
}
