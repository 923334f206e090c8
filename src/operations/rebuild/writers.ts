import { RpgraphError } from "../../graph/errors.ts";
import { estimateTokens, type Usage } from "../../models/chat.ts";
import { type ClientHooks, connect, replyTokensFor } from "../../models/client.ts";
import { hasCode } from "../../models/errors.ts";
import type { ModelOptions } from "../../models/options.ts";
import { INSTRUCTIONS } from "./protocol.ts";
import { runCommand } from "./subprocess.ts";

const AGENT_CONTEXT = 64_000;
const AGENT_SECONDS = 1800;
/** More context than this costs more than it helps. */
const MAX_PROMPT_TOKENS = 24_000;
/** Estimates are rough, and a new body may be longer than the old. */
const MARGIN = 0.7;

/** Whoever writes the bodies. */
export interface Writer {
  kind: "model" | "agent";
  /** The most tokens in a prompt, and the most source to ask for at once. */
  promptTokens: number;
  sourceTokens: number;
  concurrency: number;
  usage: Usage;
  ask(prompt: string, root: string): Promise<string>;
}

function limitsFor(context: number): Pick<Writer, "promptTokens" | "sourceTokens"> {
  const reply = replyTokensFor(context);
  const promptTokens = Math.min(MAX_PROMPT_TOKENS, (context - reply) * MARGIN) - estimateTokens(INSTRUCTIONS);
  return { promptTokens, sourceTokens: reply * MARGIN };
}

/** Undefined if no model is chosen anywhere. */
export async function modelWriter(options: ModelOptions, hooks: ClientHooks): Promise<Writer | undefined> {
  try {
    const client = await connect(options, hooks);
    return {
      kind: "model",
      ...limitsFor(client.settings.context),
      concurrency: client.settings.concurrency,
      usage: client.usage,
      ask: async (text) => (await client.chat({ system: INSTRUCTIONS, messages: [{ role: "user", text }] })).text,
    };
  } catch (error) {
    if (hasCode(error, "no_model") && !options.provider && !options.baseUrl) return undefined;
    throw error;
  }
}

export function agentWriter(command: string, options: ModelOptions, { signal }: ClientHooks): Writer {
  const usage = { input: 0, output: 0 };
  return {
    kind: "agent",
    ...limitsFor(options.context ?? AGENT_CONTEXT),
    concurrency: 1,
    usage,
    async ask(prompt, cwd) {
      const leave =
        "You may edit these definitions in their files instead of answering. Read nothing outside this folder.";
      const input = `${INSTRUCTIONS}\n- ${leave}\n\n${prompt}\n`;
      if (usage.input + usage.output + estimateTokens(input) > (options.maxTokens ?? Infinity)) {
        throw new RpgraphError(
          "token_cap",
          "The next prompt would pass --max-tokens. Run again to go on, or raise it.",
        );
      }
      const seconds = options.timeout ?? AGENT_SECONDS;
      const { ok, ending, stdout, output } = await runCommand(command, {
        cwd,
        env: process.env,
        seconds,
        input,
        signal,
      });
      if (!ok) {
        const said = output ? ` It said:\n${output.slice(-1000)}\n` : " ";
        throw new RpgraphError(
          "agent_failed",
          `The agent command, run in ${cwd}, ${ending}.${said}Run again to go on from here.`,
        );
      }
      usage.input += estimateTokens(input);
      usage.output += estimateTokens(stdout);
      return stdout;
    },
  };
}
