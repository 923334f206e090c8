import { type Command, InvalidArgumentError, Option } from "commander";
import { type ModelOptions, PROVIDER_NAMES } from "../../models/options.ts";

/** Reads `8000`, `8k` or `1.5m`. */
export function parseAmount(text: string): number {
  const [, digits, unit = ""] = /^(\d+(?:\.\d+)?)([km]?)$/i.exec(text.replace(/[,_]/g, "")) ?? [];
  const amount = Math.round(Number(digits) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1));
  if (!(amount >= 1)) throw new InvalidArgumentError("Give a positive number, such as 8000 or 8k.");
  return amount;
}

/** Adds the flags of every command that can call a model. A key is no flag, since others can see a command line. */
export function addModelOptions(command: Command): Command {
  const options = [
    new Option("--provider <name>", "who serves the model").choices(PROVIDER_NAMES),
    new Option("--model <name>", "the model's name at that provider"),
    new Option("--base-url <url>", "the server's address, if it is not the provider's usual one"),
    new Option("--context <tokens>", "the model's context window").argParser(parseAmount),
    new Option("--concurrency <n>", "requests in flight at once").argParser(parseAmount),
    new Option("--timeout <seconds>", "how long to wait for one reply").argParser(parseAmount),
    new Option("--max-tokens <tokens>", "stop before the run uses more than this").argParser(parseAmount),
  ];
  for (const option of options) command.addOption(option.helpGroup("Model options:"));
  return command;
}

/** The model's options among a command's parsed flags. */
export function modelOptionsOf(flags: ModelOptions): ModelOptions {
  const { provider, model, baseUrl, context, concurrency, timeout, maxTokens } = flags;
  return { provider, model, baseUrl, context, concurrency, timeout, maxTokens };
}
