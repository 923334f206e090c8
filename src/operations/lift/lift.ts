// `lift`: a model, through a provider or an agent, writes the features and the map.
import { hash } from "node:crypto";
import { accessSync, constants, existsSync } from "node:fs";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { splitId } from "../../graph/ids.ts";
import type { Session } from "../../indexer/session.ts";
import type { Usage } from "../../models/chat.ts";
import { connect, type ModelClient } from "../../models/client.ts";
import { hasCode } from "../../models/errors.ts";
import type { ModelOptions } from "../../models/options.ts";
import { contextWindow } from "../../models/settings.ts";
import { committedPath } from "../../workspace/write.ts";
import { readAnswers } from "./answers.ts";
import { type LiftUnit, nextStep, overview, STAGES, takeBatch } from "./batch.ts";
import { codebaseOf } from "./codebase.ts";
import { clip } from "./excerpt.ts";
import { withoutId } from "./phrases.ts";
import { agentInstructions } from "./prompts.ts";
import { prunable } from "./prune.ts";
import { isQuickAnswer } from "./quick/key.ts";
import { emptyTally, estimate, Run, type Tally } from "./run.ts";
import { save } from "./save.ts";
import { chosenPaths, type LiftScope } from "./scope.ts";
import { type Question, type StageName, Work } from "./work.ts";

export type { LiftUnit } from "./batch.ts";

/** Its text stays under the 30,000 characters at which agents' shells commonly cut a command's output. */
const AGENT_BUDGET = 6500;
const MIN_AGENT_BUDGET = 100;

export interface LiftOptions extends LiftScope, ModelOptions {
  /** Only name the areas, from a digest of the repository, and write them to `areas.toml`. */
  quick?: boolean;
  /** Estimate the work, and send and write nothing. */
  dryRun?: boolean;
  /** Drop stored answers that describe no present code, and send nothing. */
  prune?: boolean;
  signal?: AbortSignal;
}

export interface LiftResult {
  dryRun: boolean;
  /** The definitions that got features, or in a dry run would get them. */
  lifted: number;
  /** The units answered at each stage. */
  units: Tally;
  /** Prompts and replies together. */
  tokens: number;
  usage: Usage;
  requests: number;
  /** The units without a valid answer. They keep the features they had, and the next run asks again. */
  failed: { id: string; reason: string }[];
  /** Set if the run ended at its token cap: the first stage that has work left, and how much. */
  capped?: { stage: StageName; remaining: number };
  /** Whether the hierarchy is a model's. */
  modelMap: boolean;
  /** The number of stored answers that `prune` dropped. */
  pruned?: number;
  quick?: QuickStanding;
}

/** After a quick lift: the entries of `areas.toml`, and the number of the product's files that none matches. */
export interface QuickStanding {
  entries: number;
  unclaimed: number;
}

export interface LiftNextOptions extends LiftScope {
  /** Ask only for the areas, as `lift` does with `quick`. */
  quick?: boolean;
  /** `"2/4"` for the second of four agents that work side by side. */
  shard?: string;
  /** The size of the batch, in tokens. */
  budget?: number;
}

export interface LiftBatch {
  /** `waiting`: the hierarchy comes next, when the other shards have finished. */
  stage: StageName | "waiting" | "done";
  /** The units left in this stage, with those of this batch. */
  remaining: number;
  instructions: string;
  /** What the repository is, and the map so far. */
  background?: string;
  units: LiftUnit[];
}

export interface LiftSubmitResult {
  accepted: number;
  refused: { id: string; reason: string }[];
  /** What is left in the whole repository. */
  stage: StageName | "done";
  remaining: number;
  quick?: QuickStanding;
}

async function workOn(session: Session, scope: LiftScope): Promise<Work> {
  const code = await session.run(codebaseOf);
  const paths = chosenPaths(code, scope);
  return new Work(code, ({ path }) => paths.has(path));
}

function resultOf(work: Work, units: Tally, usage: Usage, requests: number): LiftResult {
  const tokens = usage.input + usage.output;
  const failed = [...work.failed.values()];
  return { dryRun: false, lifted: units.definitions, units, tokens, usage, requests, failed, modelMap: !!work.map };
}

/** Answers that could not be saved would be paid for in vain. */
function checkWritable(root: string): void {
  const folder = committedPath(root, ".");
  try {
    accessSync(existsSync(folder) ? folder : root, constants.W_OK);
  } catch {
    throw new RpgraphError("write_failed", `Cannot write to ${folder}, so nothing was sent. Lift a writable clone.`);
  }
}

async function clientFor(session: Session, options: LiftOptions): Promise<ModelClient> {
  const client = await connect(options, { warn: session.reporter.warn, signal: options.signal }).catch(
    (error: unknown) => {
      if (!hasCode(error, "no_model")) throw error;
      const command = `rpgraph lift ${options.quick ? "--quick " : ""}--next`;
      throw new RpgraphError("no_model", `${messageOf(error)} Or let your own agent do it, with \`${command}\`.`);
    },
  );
  checkWritable(session.root);
  return client;
}

function loadQuick({
  scope,
  all,
  prune,
  shard,
}: LiftOptions & LiftNextOptions): Promise<typeof import("./quick/quick.ts")> {
  if (scope?.length || all || prune || shard) {
    throw new RpgraphError(
      "usage",
      "A quick lift maps the whole repository. Leave out the scope, all, prune and shard.",
    );
  }
  return import("./quick/quick.ts");
}

/** Has a provider's model write the features and the hierarchy that are missing or stale. */
export async function lift(session: Session, options: LiftOptions = {}): Promise<LiftResult> {
  if (options.quick) {
    const { quickEstimate, quickLift } = await loadQuick(options);
    if (options.dryRun) return quickEstimate(session, await contextWindow(options));
    return quickLift(session, await clientFor(session, options));
  }
  const work = await workOn(session, options.prune ? {} : options);
  const unused: Usage = { input: 0, output: 0 };
  if (options.prune) {
    const mayPrune = prunable(work, options.scope);
    const pruned = work.ledger.prune(mayPrune);
    if (!options.dryRun) await save(work, mayPrune);
    return { ...resultOf(work, emptyTally(), unused, 0), dryRun: options.dryRun === true, pruned };
  }
  if (options.dryRun) {
    const { tally, requests, ...usage } = estimate(work, await contextWindow(options));
    return { ...resultOf(work, tally, usage, requests), dryRun: true, failed: [] };
  }
  const client = await clientFor(session, options);
  const run = new Run(work, client, session.reporter.progress);
  let capped: LiftResult["capped"];
  try {
    await run.toEnd();
  } catch (error) {
    if (!(error instanceof RpgraphError)) throw error;
    const saved = Object.values(run.tally).reduce((sum, count) => sum + count);
    if (saved === 0) throw error;
    if (error.code !== "token_cap") {
      const note = hasCode(error, "write_failed", "merge_conflict") ? "" : ` Answers saved so far: ${saved}.`;
      throw new RpgraphError(error.code, error.message + note, { cause: error });
    }
    const step = nextStep(work, run.budget);
    capped = step && { stage: step.stage.name, remaining: step.questions.length };
  }
  await save(work);
  return { ...resultOf(work, run.tally, client.usage, client.requests), capped };
}

function parseShard(text: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new RpgraphError("usage", `The shard ${JSON.stringify(text)} is not I/N with I from 1 to N. Write it as 2/4.`);
}

function finished(work: Work, isHelper: boolean): string {
  if (work.map) return "Nothing is left to lift. Commit .rpgraph/ to share the result.";
  if (isHelper) return "This shard is finished. Shard 1 builds the hierarchy when all shards are.";
  return "Nothing is left to lift here. The hierarchy follows when every source file is lifted.";
}

/** The next batch for an agent to answer. It changes nothing, so it gives the same batch until that is answered. */
export async function liftNext(session: Session, options: LiftNextOptions = {}): Promise<LiftBatch> {
  const { budget = AGENT_BUDGET, shard = "1/1" } = options;
  if (!(budget >= MIN_AGENT_BUDGET)) {
    throw new RpgraphError("usage", `The budget must be at least ${MIN_AGENT_BUDGET} tokens.`);
  }
  if (options.quick) return (await loadQuick(options)).quickNext(session, budget);
  const { index, count } = parseShard(shard);
  const work = await workOn(session, options);
  // By file, so that a shard's share does not shift as answers come in. One agent names the whole hierarchy.
  const isMine = ({ id }: Question, isSequential: boolean): boolean =>
    isSequential ? index === 1 : hash("sha1", splitId(id).path, "buffer").readUInt32BE() % count === index - 1;
  let othersAreBusy = false;
  for (const stage of STAGES) {
    if (stage.sequential && othersAreBusy && index === 1) {
      const instructions = "This shard's files are finished. Ask again when the other shards are, for the hierarchy.";
      return { stage: "waiting", remaining: 0, instructions, units: [] };
    }
    const open = stage.open(work, budget);
    const mine = open.filter((question) => isMine(question, stage.sequential === true));
    othersAreBusy ||= open.length > 0;
    if (mine.length === 0) continue;
    const remaining = mine.length;
    const batch = takeBatch(mine, budget, Infinity);
    // An agent can open a definition that is too long for a batch. It cannot open the summaries of the areas stage.
    const limit = stage.name === "areas" ? Infinity : budget;
    return {
      stage: stage.name,
      remaining,
      instructions: agentInstructions(stage.name),
      background: [overview(work), batch.background].filter(Boolean).join("\n\n"),
      units: batch.units.map((unit) => ({ ...unit, source: clip(unit.source, limit) })),
    };
  }
  return { stage: "done", remaining: 0, instructions: finished(work, index > 1), units: [] };
}

/** Validates an agent's answers, and saves those that pass. They are `{units: [...]}`, its JSON, or keyed lines. */
export async function liftSubmit(session: Session, submission: unknown): Promise<LiftSubmitResult> {
  if (isQuickAnswer(submission)) return (await loadQuick({})).quickSubmit(session, submission);
  const answers = readAnswers(submission);
  const work = await workOn(session, { all: true });
  const questions = STAGES.flatMap((stage) => stage.answerable?.(work) ?? stage.open(work, Infinity));
  const byRevision = new Map(questions.map((question) => [question.revision, question]));
  const ids = new Set(questions.map((question) => question.id));
  const refused: LiftSubmitResult["refused"] = [];
  for (const { id, revision, lines } of answers) {
    const question = byRevision.get(revision);
    let reason: string | undefined;
    if (question && (id ?? question.id) === question.id) reason = question.accept(withoutId(question.id, lines));
    else if (id !== undefined && !ids.has(id)) reason = "there is no such unit: its code may have moved or gone";
    else if (question) reason = `that revision belongs to ${question.id}`;
    else reason = "no unit has this revision now: the code has changed since, or it is already answered";
    if (reason) refused.push({ id: id ?? (question ? `${revision} ${question.id}` : revision), reason });
  }
  if (refused.length < answers.length) await save(work);
  work.chosen = work.files.filter((file) => file.role === "source");
  const step = nextStep(work, Infinity);
  const [stage, remaining] = [step?.stage.name ?? "done", step?.questions.length ?? 0] as const;
  return { accepted: answers.length - refused.length, refused, stage, remaining };
}
