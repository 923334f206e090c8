/** The caller's mistakes. */
const USAGE_CODES = ["usage", "unknown_id", "ambiguous_id"] as const;

/** Any code but the first three is work that could not be done. A later version may add more. */
export type ErrorCode =
  | (typeof USAGE_CODES)[number]
  // Files and git
  | "file_changed"
  | "git_failed"
  | "merge_conflict"
  | "no_git"
  | "no_merge_base"
  | "no_repository"
  | "output_in_use"
  | "read_only"
  | "target_exists"
  | "too_large"
  | "unreadable_file"
  | "unsafe_path"
  | "write_failed"
  // What was stored
  | "bad_answers"
  | "bad_blueprint"
  | "bad_features"
  | "bad_graph"
  | "bad_pin"
  | "bad_saved_map"
  | "bad_settings"
  | "model_map"
  | "no_pin"
  | "pin_growth"
  // Packs
  | "bad_pack"
  | "no_notes"
  | "no_passphrase"
  | "tampered_pack"
  | "wrong_passphrase"
  // Models
  | "bad_key"
  | "content_filter"
  | "context_overflow"
  | "embeddings"
  | "model_request"
  | "model_timeout"
  | "model_unavailable"
  | "model_unreachable"
  | "no_credit"
  | "no_model"
  | "rate_limited"
  | "token_cap"
  | "unknown_model"
  // Other programs, and servers
  | "agent_failed"
  | "busy"
  | "command_failed"
  | "forbidden"
  | "hub_unavailable"
  | "interrupted"
  | "not_found"
  | "port_unavailable"
  | "setup_failed";

const MAX_MESSAGE = 10_000;
const KEPT = 1000;

/** A failure that users can act on. Its message names the cause and the next step. */
export class RpgraphError extends Error {
  readonly code: ErrorCode;

  /** A program may make these errors too, with codes of its own. */
  constructor(code: ErrorCode | (string & {}), message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = "RpgraphError";
    this.code = code as ErrorCode;
  }
}

export function isUsageError(error: unknown): boolean {
  return error instanceof RpgraphError && USAGE_CODES.some((code) => code === error.code);
}

/** A message may quote its input, which can have any length. The cause comes first and the advice last, so both stay. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.length > MAX_MESSAGE ? `${message.slice(0, KEPT)} … ${message.slice(-KEPT)}` : message;
}
