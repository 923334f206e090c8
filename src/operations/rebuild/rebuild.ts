import { RpgraphError } from "../../graph/errors.ts";
import type { Progress, Reporter } from "../../indexer/context.ts";
import { checkCount } from "../../indexer/query-context.ts";
import type { Usage } from "../../models/chat.ts";
import type { ModelOptions } from "../../models/options.ts";
import { designOf } from "./design.ts";
import { type Fidelity, fidelity } from "./fidelity.ts";
import { Filler } from "./fill.ts";
import { type Blueprint, loadBlueprint } from "./format.ts";
import { Output } from "./output.ts";
import { Tester, type TestResult } from "./tester.ts";
import { agentWriter, modelWriter, type Writer } from "./writers.ts";

const DEFAULT_REPAIRS = 2;
const SHOWN_OUTPUT = 4000;

export interface RebuildOptions extends ModelOptions {
  /** Write no bodies, even if a model is set up. */
  skeleton?: boolean;
  /** A shell command that is run in the output folder for each prompt, in place of a model. */
  agentCommand?: string;
  /** A shell command that is run in the output folder after each batch. */
  test?: string;
  /** Seconds for one run of `test`. */
  testTimeout?: number;
  /** How many times a batch may be asked for again. */
  repairs?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}

export interface RebuildResult extends Fidelity {
  directory: string;
  /** Who wrote bodies in this run. */
  writer: "model" | "agent" | "none";
  requests: number;
  tokens: Usage;
  /** The definitions that the writer left as stubs. */
  failed: { id: string; reason: string }[];
  /** The last run of the test command, with the end of its output. */
  tests?: TestResult;
}

async function writerFor(options: RebuildOptions, { warn }: Reporter): Promise<Writer | undefined> {
  const { skeleton, agentCommand, signal } = options;
  const choices = [skeleton, agentCommand !== undefined, options.model ?? options.provider ?? options.baseUrl];
  if (choices.filter(Boolean).length > 1) {
    throw new RpgraphError("usage", "Choose one of --skeleton, --agent-command and a model.");
  }
  if (agentCommand?.trim() === "" || options.test?.trim() === "") {
    throw new RpgraphError("usage", "A command is empty. Give one, or leave the option out.");
  }
  if (skeleton) return undefined;
  return agentCommand ? agentWriter(agentCommand, options, { signal }) : modelWriter(options, { warn, signal });
}

export async function rebuild(
  source: Blueprint | string,
  directory: string,
  options: RebuildOptions = {},
): Promise<RebuildResult> {
  const ignore = (): void => undefined;
  const reporter = { progress: options.onProgress ?? ignore, warn: options.onWarning ?? ignore };
  const repairs = checkCount("number of repairs", options.repairs ?? DEFAULT_REPAIRS, 0);
  if (options.testTimeout !== undefined) checkCount("test timeout", options.testTimeout, 1);
  if (directory === "") throw new RpgraphError("usage", "The output folder has no name. Give one with -o.");
  const blueprint = loadBlueprint(source);
  const design = designOf(blueprint);
  const writer = await writerFor(options, reporter);
  const output = new Output(directory, blueprint);
  output.writeMissing(reporter);
  const tester = options.test ? new Tester(options.test, output.root, options.testTimeout, options.signal) : undefined;
  const filler = writer && new Filler({ output, writer, tester, repairs, ...reporter });
  await (filler ? filler.run(design) : tester?.run());
  const tests = tester?.last;
  return {
    directory: output.root,
    writer: writer?.kind ?? "none",
    ...(await fidelity(output, design, reporter)),
    requests: filler?.requests ?? 0,
    tokens: writer?.usage ?? { input: 0, output: 0 },
    failed: [...(filler?.failed ?? [])].map(([{ id }, reason]) => ({ id, reason })),
    tests: tests && { passed: tests.passed, output: tests.output.slice(-SHOWN_OUTPUT) },
  };
}
