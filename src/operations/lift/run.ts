// Drives a provider's model through the stages of a lift.
import { at } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import type { Progress } from "../../indexer/context.ts";
import { type ChatRequest, estimateTokens, type Message, type Reply, requestTokens } from "../../models/chat.ts";
import { type ModelClient, replyTokensFor } from "../../models/client.ts";
import { hasCode } from "../../models/errors.ts";
import { type Batch, nextStep, overview, takeBatch, unitText } from "./batch.ts";
import { clip, split } from "./excerpt.ts";
import { cleanFeatures, NO_FEATURES, withoutId } from "./phrases.ts";
import { correction, providerInstructions } from "./prompts.ts";
import { ANSWER_START, ONLY_REASONING, readReply } from "./reply.ts";
import { save } from "./save.ts";
import type { Question, Stage, StageName, Work } from "./work.ts";

/** Larger batches save little, and make a model careless. */
const MAX_BUDGET = 12_000;
const MIN_BUDGET = 200;
/** The rest of the window is for the instructions, the reply, a correction, and the error in the token estimate. */
const WINDOW_SHARE = 0.35;
/** Several times what an answer takes. */
const REPLY_TOKENS_PER_UNIT = 80;
/** The list of areas takes as much room as so many other answers. */
const AREA_UNITS = 8;
/** So many batches in a row without one valid answer end the run. */
const MAX_BARREN_BATCHES = 4;
const MAX_REFUSALS = 50;

export type Tally = Record<StageName, number>;

export function emptyTally(): Tally {
  return { definitions: 0, drift: 0, files: 0, areas: 0, places: 0 };
}

function limitsFor(context: number): { budget: number; maxUnits: number } {
  const budget = Math.min(MAX_BUDGET, Math.floor(context * WINDOW_SHARE));
  return { budget, maxUnits: Math.floor(replyTokensFor(context) / REPLY_TOKENS_PER_UNIT) };
}

function requestFor(stage: Stage, intro: string, { background, units }: Batch): ChatRequest {
  const shown = units.map((unit, index) => unitText(`${index + 1}`, unit)).join("");
  const text = [intro, background, shown].filter(Boolean).join("\n\n");
  return { system: providerInstructions(stage.name), messages: [{ role: "user", text }] };
}

/** A lone definition that exceeds the budget is sent in parts. Anything else that long is a list, and is cut. */
function partsOf(stage: Stage, batch: Batch, budget: number): Batch[] {
  if (batch.tokens <= budget || stage.name === "areas") return [batch];
  const unit = at(batch.units, 0);
  const sources = stage.name === "definitions" ? split(unit.source, budget) : [clip(unit.source, budget)];
  return sources.map((source, index) => {
    const part = sources.length > 1 && `Part ${index + 1} of ${sources.length}`;
    const context = [unit.context, part].filter(Boolean).join("\n");
    return { ...batch, units: [{ ...unit, context, source }], tokens: estimateTokens(source) };
  });
}

/** Walks the stages with stand-in answers, and saves nothing. */
export function estimate(
  work: Work,
  context: number,
): { tally: Tally; input: number; output: number; requests: number } {
  const { budget, maxUnits } = limitsFor(context);
  const total = { tally: emptyTally(), input: 0, output: 0, requests: 0 };
  const intro = overview(work);
  for (let step = nextStep(work, budget); step; step = nextStep(work, budget)) {
    const { stage, questions } = step;
    do {
      const batch = takeBatch(questions, budget, maxUnits);
      for (const part of partsOf(stage, batch, budget)) {
        total.input += requestTokens(requestFor(stage, intro, part));
        total.requests++;
      }
      for (const { id, revision, accept, standIn } of batch.questions) {
        const lines = standIn();
        total.output += estimateTokens(lines.join("; ")) + 3;
        total.tally[stage.name]++;
        const reason = accept(lines);
        if (reason) work.failed.set(revision, { id, reason });
      }
    } while (questions.length > 0 && !stage.sequential);
  }
  return total;
}

/** Takes a provider's model through the stages, and saves after every reply. */
export class Run {
  readonly tally = emptyTally();
  budget: number;
  private maxUnits: number;
  private barren = 0;
  private refusals = 0;
  private readonly counted = new Set<string>();
  private readonly work: Work;
  private readonly client: ModelClient;
  private readonly intro: string;
  private readonly report: (progress: Progress) => void;

  constructor(work: Work, client: ModelClient, report: (progress: Progress) => void) {
    this.work = work;
    this.client = client;
    this.report = report;
    this.intro = overview(work);
    ({ budget: this.budget, maxUnits: this.maxUnits } = limitsFor(client.settings.context));
  }

  async toEnd(): Promise<void> {
    for (let step = nextStep(this.work, this.budget); step; step = nextStep(this.work, this.budget)) {
      await this.runStage(step.stage, step.questions);
    }
  }

  /** Whatever is left unanswered and has not failed is found again by the next step. */
  private async runStage(stage: Stage, queue: Question[]): Promise<void> {
    const { settings } = this.client;
    const total = this.tally[stage.name] + queue.length;
    const report = (): void => this.report({ stage: `lifting ${stage.name}`, done: this.tally[stage.name], total });
    const errors: unknown[] = [];
    const worker = async (): Promise<void> => {
      try {
        while (queue.length > 0 && errors.length === 0) {
          await this.runBatch(stage, takeBatch(queue, this.budget, this.maxUnits));
          report();
          if (stage.sequential) return;
        }
      } catch (error) {
        errors.push(error);
      }
    };
    report();
    // Replies that are on their way are paid for, so an error waits until they are saved.
    await Promise.all(Array.from({ length: stage.sequential ? 1 : settings.concurrency }, worker));
    if (errors.length > 0) throw errors[0];
  }

  private async runBatch(stage: Stage, batch: Batch): Promise<void> {
    const parts = partsOf(stage, batch, this.budget);
    try {
      if (parts.length > 1) await this.askInParts(stage, at(batch.questions, 0), parts);
      else await this.ask(stage, at(parts, 0), (question, lines) => this.record(stage, question, lines));
    } catch (error) {
      const smaller = Math.floor(Math.min(at(parts, 0).tokens, this.budget) / 2);
      if (!hasCode(error, "context_overflow", "model_timeout") || smaller < MIN_BUDGET) throw error;
      this.budget = smaller;
    }
    if (this.refusals >= MAX_REFUSALS) {
      const message = `The model or its content filter refused ${this.refusals} units in a row. Choose another --model or --provider.`;
      throw new RpgraphError("bad_answers", message);
    }
    if (this.barren < MAX_BARREN_BATCHES) return;
    const reason = [...this.work.failed.values()].at(-1)?.reason;
    const advice =
      reason === ONLY_REASONING
        ? "Set --context to the model's real window, or choose a --model that reasons less."
        : "Choose a stronger --model.";
    const message = `The model gave no valid answer to ${this.barren} batches in a row (${reason}). ${advice}`;
    throw new RpgraphError("bad_answers", message);
  }

  private record(stage: Stage, question: Question, lines: string[]): string | undefined {
    const problem = question.accept(lines);
    // What is routed in two steps counts once.
    const key = `${stage.name} ${question.id}`;
    if (!problem && !this.counted.has(key)) {
      this.counted.add(key);
      this.tally[stage.name]++;
    }
    return problem;
  }

  private async askInParts(stage: Stage, question: Question, parts: Batch[]): Promise<void> {
    const ranked: [rank: number, phrase: string][] = [];
    for (const part of parts) {
      await this.ask(stage, part, (_, lines) => {
        const features = cleanFeatures(lines);
        ranked.push(...features.entries());
        return features.length > 0 ? undefined : NO_FEATURES;
      });
      if (this.work.failed.has(question.revision)) break;
    }
    // Each part's main phrase comes before any part's second.
    const phrases = ranked.sort((a, b) => a[0] - b[0]).map(([, phrase]) => phrase);
    if (this.record(stage, question, phrases) === undefined) this.work.failed.delete(question.revision);
    await save(this.work);
  }

  /** A small local model can ramble for minutes, so its answers are kept short. */
  private chat(request: ChatRequest, units: number): Promise<Reply> {
    const { isLocal, context } = this.client.settings;
    const replyTokens = Math.min(replyTokensFor(context), isLocal ? units * REPLY_TOKENS_PER_UNIT : Infinity);
    return this.client.chat({ ...request, replyTokens, answerStart: ANSWER_START });
  }

  /** Asks, and once more with a correction for whatever came back missing or malformed. */
  private async ask(
    stage: Stage,
    batch: Batch,
    accept: (question: Question, lines: string[]) => string | undefined,
  ): Promise<void> {
    const request = requestFor(stage, this.intro, batch);
    const waiting = new Map(batch.questions.map((question, index) => [`${index + 1}`, question]));
    const problems = new Map<string, string>();
    let isRefused = false;
    let messages: Message[] = request.messages;
    for (let attempt = 1; attempt <= 2 && waiting.size > 0; attempt++) {
      const reply = await this.chat({ ...request, messages }, stage.name === "areas" ? AREA_UNITS : waiting.size);
      const isCut = reply.end === "cut";
      const { answers, missing } = readReply(stage, reply, [...waiting.keys()], batch.questions.length);
      for (const [key, question] of waiting) {
        const keyed = stage.name === "areas" ? [...answers.values()].flat() : (answers.get(key) ?? []);
        const lines = withoutId(question.id, keyed);
        const problem = lines.length > 0 ? accept(question, lines) : missing;
        if (problem) problems.set(key, problem);
        else if (waiting.delete(key)) this.barren = this.refusals = 0;
      }
      await save(this.work);
      if (reply.end !== "complete" && batch.questions.length > 1) {
        return this.askInHalves(stage, [...waiting.values()], isCut ? batch.questions.length : Infinity);
      }
      const left = [...problems].filter(([key]) => waiting.has(key));
      messages = [...messages, reply, { role: "user", text: correction(left, stage.name) }];
      isRefused = reply.end === "refused";
      if (reply.end !== "complete") break;
    }
    // A few units that a filter stops say nothing of the model, and must not keep it from the others.
    if (isRefused) this.refusals++;
    else if (waiting.size === batch.questions.length) this.barren++;
    for (const [key, { id, revision }] of waiting) {
      this.work.failed.set(revision, { id, reason: problems.get(key) ?? "no answer" });
    }
  }

  /** Smaller batches fit in a reply, and single out the unit that a content filter objects to. */
  private async askInHalves(stage: Stage, queue: Question[], tooMany: number): Promise<void> {
    this.maxUnits = Math.min(this.maxUnits, Math.ceil(tooMany / 2));
    const half = Math.ceil(queue.length / 2);
    while (queue.length > 0) await this.runBatch(stage, takeBatch(queue, this.budget, Math.min(half, this.maxUnits)));
  }
}
