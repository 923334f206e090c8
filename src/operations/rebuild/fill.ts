import type { Reporter } from "../../indexer/context.ts";
import { hasCode } from "../../models/errors.ts";
import { type Design, inParts, type Task } from "./design.ts";
import { isStub, type Layout } from "./hollow.ts";
import type { Output } from "./output.ts";
import { promptFor, type Request } from "./prompt.ts";
import { readReply } from "./protocol.ts";
import { fileFault, splice, unitFault } from "./splice.ts";
import { isExpected, suspects, type Tester } from "./tester.ts";
import type { Writer } from "./writers.ts";

const MIN_PROMPT_TOKENS = 500;

export interface FillOptions extends Reporter {
  output: Output;
  writer: Writer;
  tester: Tester | undefined;
  repairs: number;
}

/** Has a writer replace the stubs, in the order of the plan. */
export class Filler {
  requests = 0;
  /** Why a definition is still a stub. */
  readonly failed = new Map<Task, string>();
  private readonly options: FillOptions;
  private readonly pending = new Set<Task>();
  private edits: Promise<unknown> = Promise.resolve();
  /** The count of changes to the files, and what it was when the tests last ran. */
  private changes = 0;
  private testedAt = -1;

  constructor(options: FillOptions) {
    this.options = options;
  }

  async run({ batches }: Design): Promise<void> {
    const { writer, tester, progress } = this.options;
    const tasks = batches.flat().filter((task) => task.tokens > 0);
    for (const task of tasks) if (await this.isStub(task)) this.pending.add(task);
    const parts = batches.flatMap((batch) =>
      inParts(
        batch.filter((task) => this.pending.has(task)),
        writer.sourceTokens,
      ),
    );
    if (parts.length > 1) await this.test();
    // With tests, one part at a time, so that a new failure has one cause.
    const width = tester ? 1 : writer.concurrency;
    while (parts.length > 0) {
      progress({ stage: "writing definitions", done: tasks.length - this.pending.size, total: tasks.length });
      const results = await Promise.allSettled(takeIndependent(parts, width).map((part) => this.writePart(part)));
      for (const result of results) if (result.status === "rejected") throw result.reason;
    }
    await this.repairAll(tasks.filter((task) => !this.pending.has(task)));
  }

  private async isStub({ path, localId }: Task): Promise<boolean> {
    const layout = await this.options.output.layout(path);
    const unit = layout?.units.get(localId);
    return layout !== undefined && unit !== undefined && isStub(layout, unit);
  }

  private async test(): Promise<void> {
    if (this.testedAt !== this.changes) await this.options.tester?.run();
    this.testedAt = this.changes;
  }

  private async writePart(tasks: Task[]): Promise<void> {
    const { tester, repairs } = this.options;
    const before = tester?.last;
    let request: Request = { tasks, faults: new Map() };
    for (let attempt = 0; attempt <= repairs; attempt++) {
      const faults = await this.ask(request);
      for (const task of tasks) {
        const fault = faults.get(task)?.fault;
        if (!(await this.isStub(task))) this.pending.delete(task);
        if (!this.pending.has(task)) this.failed.delete(task);
        else if (fault) this.failed.set(task, fault);
      }
      request = { tasks: tasks.filter((task) => this.pending.has(task)), faults };
      if (request.tasks.length > 0) continue;
      await this.test();
      const result = tester?.last;
      // Once no stub remains, any definition may be the cause: see `repairAll`.
      if (!result || result.passed || this.pending.size === 0 || isExpected(result, before)) return;
      request = { tasks, faults, failure: result.output };
    }
  }

  /** Repairs from the failure of the finished whole, which earlier stubs may have hidden. */
  private async repairAll(written: Task[]): Promise<void> {
    const { output, writer, tester, repairs, progress } = this.options;
    let faults: Request["faults"] = new Map();
    await this.test();
    for (let done = 0; done < repairs && tester?.last?.passed === false; done++) {
      const failure = tester.last.output;
      if (this.pending.size > 0 && isExpected(tester.last, undefined)) return;
      progress({ stage: "repairing from the tests", done, total: repairs });
      const likely = await suspects(output, written, failure);
      const [tasks] = inParts([...new Set([...likely, ...written.toReversed()])], writer.sourceTokens);
      if (!tasks) return;
      faults = await this.ask({ tasks, faults, failure });
      await this.test();
    }
  }

  /** Sends one request and applies its answer. A request that the model cannot take is sent in halves. */
  private async ask(request: Request, budget: number = this.options.writer.promptTokens): Promise<Request["faults"]> {
    const { output, writer } = this.options;
    const { tasks } = request;
    const prompt = await promptFor(output, request, budget);
    const before = new Map<string, Layout | undefined>();
    if (writer.kind === "agent") for (const { path } of tasks) before.set(path, await output.layout(path));
    let reply: string;
    try {
      this.requests++;
      reply = await writer.ask(prompt, output.root);
    } catch (error) {
      await this.checkEdits(before, tasks);
      if (!hasCode(error, "context_overflow")) throw error;
      if (budget / 2 < MIN_PROMPT_TOKENS)
        return new Map(tasks.map((task) => [task, { fault: "It does not fit the model's context." }]));
      const middle = Math.ceil(tasks.length / 2);
      const faults: Request["faults"] = new Map();
      for (const half of [tasks.slice(0, middle), tasks.slice(middle)].filter((each) => each.length > 0)) {
        for (const [task, fault] of await this.ask({ ...request, tasks: half }, budget / 2)) faults.set(task, fault);
      }
      return faults;
    }
    // Two parts may share a file, so answers are applied one after the other.
    const applied = this.edits.then(() => this.apply(request, reply, before));
    this.edits = applied.catch(() => undefined);
    return applied;
  }

  private async apply(
    { tasks }: Request,
    reply: string,
    before: Map<string, Layout | undefined>,
  ): Promise<Request["faults"]> {
    const faults = await this.checkEdits(before, tasks);
    const blocks = readReply(reply, new Set(tasks.map((task) => task.id)));
    for (const task of tasks) {
      const code = blocks.get(task.id);
      const fault = code === undefined ? undefined : await splice(this.options.output, task, code);
      if (fault) faults.set(task, { fault, code });
      else if (code !== undefined) this.changes++;
      else if (!faults.has(task) && (await this.isStub(task)))
        faults.set(task, { fault: "The reply held no finished block for it." });
    }
    return faults;
  }

  /** An agent's own edits are held to the same checks as answers, and undone if they fail. */
  private async checkEdits(before: Map<string, Layout | undefined>, tasks: Task[]): Promise<Request["faults"]> {
    const { output } = this.options;
    const faults: Request["faults"] = new Map();
    // It may have changed any file.
    if (before.size > 0) this.changes++;
    for (const [path, old] of before) {
      const now = await output.layout(path);
      if (!old || now?.text === old.text) continue;
      const own = tasks.filter((task) => task.path === path);
      const changedHeader = own.flatMap(({ localId }) => {
        const [was, is] = [old.units.get(localId), now?.units.get(localId)];
        return now && was && is && !isStub(now, is) ? (unitFault(was, now) ?? []) : [];
      });
      const fault = fileFault(old, now) ?? changedHeader[0];
      if (!fault) continue;
      output.write(path, old.text);
      for (const task of own) faults.set(task, { fault: `The edit of ${path} was undone. ${fault}` });
    }
    return faults;
  }
}

/** Takes the first parts that need nothing from each other. */
function takeIndependent(parts: Task[][], width: number): Task[][] {
  const taken = new Set<Task>();
  const stop = parts.findIndex((part, index) => {
    if (index >= width || part.some((task) => task.uses.some((use) => taken.has(use.task)))) return true;
    for (const task of part) taken.add(task);
    return false;
  });
  return parts.splice(0, stop < 0 ? parts.length : stop);
}
