import { posix } from "node:path";
import { fromEach } from "../../languages/registry.ts";
import { NOT_IMPLEMENTED } from "../../syntax/skeleton.ts";
import type { Task } from "./design.ts";
import type { Output } from "./output.ts";
import { runCommand } from "./subprocess.ts";

const SECRET = /^(RPGRAPH_\w*(KEY|PASSPHRASE)|(OPENAI|ANTHROPIC|OPENROUTER)_API_KEY)$/;
const DEFAULT_SECONDS = 600;

export interface TestResult {
  passed: boolean;
  output: string;
}

/** Runs the user's test command, which is the only way in which generated code is ever run. */
export class Tester {
  last: TestResult | undefined;
  private readonly command: string;
  private readonly options: Parameters<typeof runCommand>[1];

  constructor(command: string, cwd: string, seconds: number = DEFAULT_SECONDS, signal?: AbortSignal) {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRET.test(name)));
    Object.assign(env, ...fromEach((language) => language.testEnvironment));
    this.options = { cwd, env, seconds, signal };
    this.command = command;
  }

  async run(): Promise<TestResult> {
    const { ok, ending, output } = await runCommand(this.command, this.options);
    this.last = { passed: ok, output: ok ? output : `${output}\nThe test command ${ending}.`.trim() };
    return this.last;
  }
}

/** While stubs remain, tests are expected to fail: on a stub, or just as they did before. */
export function isExpected(now: TestResult, before: TestResult | undefined): boolean {
  const shape = (result?: TestResult): string | undefined => result?.output.replace(/(0x[\da-f]+|[\d.]+)/g, "0");
  return now.output.includes(NOT_IMPLEMENTED) || (before?.passed === false && shape(now) === shape(before));
}

/** The tasks that a failure points to: first by a file and line, then by name, then by file. */
export async function suspects(output: Output, tasks: Task[], failure: string): Promise<Task[]> {
  const frames = [...failure.matchAll(/([\w.-]{1,200}\.\w+)(?:", line |:|\()(\d+)/g)];
  const words = new Set(failure.match(/[\p{L}\d_$]+/gu)?.flatMap((word) => [word, word.replace(/^test_?/i, "")]));
  const ranked: [Task[], Task[], Task[]] = [[], [], []];
  for (const task of tasks) {
    const lines = frames.filter((frame) => frame[1] === posix.basename(task.path)).map((frame) => Number(frame[2]));
    const unit = lines.length > 0 ? (await output.layout(task.path))?.units.get(task.localId) : undefined;
    const [first = 0, last = 0] = unit?.entry.lines ?? [];
    if (lines.some((line) => first <= line && line <= last)) ranked[0].push(task);
    else if (words.has(task.localId.replace(/^.*\.|#\d+$/g, ""))) ranked[1].push(task);
    else if (words.has(posix.parse(task.path).name)) ranked[2].push(task);
  }
  return ranked.flat();
}
