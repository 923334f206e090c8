import { groupBy } from "../../graph/collections.ts";
import { estimateTokens } from "../../models/chat.ts";
import type { Task } from "./design.ts";
import { isStub, type Layout, type Located } from "./hollow.ts";
import type { Output } from "./output.ts";
import { fenced } from "./protocol.ts";
import { sourceOf } from "./splice.ts";

const ELIDED = "…";
/** Of the room that is left once the definitions to write are in. */
const FILES_SHARE = 0.6;

export interface Request {
  tasks: Task[];
  /** Why the last answer for a task was not taken, with that answer. */
  faults: Map<Task, { fault: string; code?: string }>;
  /** The output of tests that failed. */
  failure?: string;
}

function clipped(text: string, tokens: number): string {
  const length = Math.floor((text.length * tokens) / Math.max(1, estimateTokens(text)));
  return length >= text.length ? text : `${text.slice(0, text.lastIndexOf("\n", length) + 1)}${ELIDED}`;
}

/** The first failure and the summary matter most. */
function bothEnds(text: string, tokens: number): string {
  const half = Math.floor(tokens) * 2;
  return text.length <= half * 2 ? text : `${text.slice(0, half)}\n${ELIDED}\n${text.slice(text.length - half)}`;
}

/** The file, with as much left out as it takes to fit: first other functions' bodies, then other definitions. */
function fileView(layout: Layout, tasks: Task[], tokens: number): string {
  const near = (unit: Located): boolean =>
    tasks.some(({ localId }) => `${localId}.`.startsWith(`${unit.entry.localId.replace(/\.[^.]*$/, "")}.`));
  const without = (isShortened: (unit: Located) => boolean): string => {
    let [text, end] = ["", 0];
    for (const unit of [...layout.units.values()].sort((a, b) => a.span[0] - b.span[0])) {
      if (unit.span[0] < end || !isShortened(unit)) continue;
      text += `${layout.text.slice(end, unit.span[0])}${unit.entry.signature} ${ELIDED}`;
      end = unit.span[1];
    }
    return text + layout.text.slice(end);
  };
  const steps: ((unit: Located) => boolean)[] = [
    () => false,
    (unit) => isStub(layout, unit) || (unit.holes.length > 0 && !near(unit)),
    (unit) => unit.holes.length > 0,
    (unit) => unit.holes.length > 0 || !near(unit),
  ];
  let view = "";
  for (const step of steps) {
    view = without(step).replaceAll("\r\n", "\n").trimEnd();
    if (estimateTokens(view) <= tokens) break;
  }
  return clipped(view, tokens);
}

async function taskSection(output: Output, task: Task, { faults }: Request, room: number): Promise<string> {
  const layout = await output.layout(task.path);
  const unit = layout?.units.get(task.localId);
  const lines = [`=== ${task.id}`, `Features: ${task.features.join("; ")}`];
  for (const [kind, uses] of groupBy(task.uses, (use) => use.kind)) {
    const names = uses.map((use) => (use.task.path === task.path ? use.task.localId : use.task.id));
    lines.push(`Uses (${kind}): ${names.join(", ")}`);
  }
  if (layout && unit) lines.push(fenced(sourceOf(layout, unit), output.files.get(task.path)?.language));
  const { fault, code } = faults.get(task) ?? {};
  if (fault) lines.push(`Your last answer was not taken. ${fault}`);
  if (code) lines.push(fenced(clipped(code, room)));
  return lines.join("\n");
}

/** A kept file holds original bodies, so what it defines is shown by its signature. */
async function dependencySections(output: Output, tasks: Task[], shown: string, room: number): Promise<string[]> {
  const needed = new Set(tasks.flatMap((task) => task.uses.map((use) => use.task)));
  const forms: { short: string; long: string; source: string }[] = [];
  for (const task of [...needed].filter((each) => !tasks.includes(each))) {
    const layout = output.files.get(task.path)?.kept ? undefined : await output.layout(task.path);
    const unit = layout?.units.get(task.localId);
    const source = layout && unit ? sourceOf(layout, unit) : "";
    const title = `${task.id}: ${task.features.join("; ")}\n`;
    const short = title + fenced(unit?.entry.signature ?? task.signature ?? "");
    forms.push({ short, long: source ? title + fenced(source) : short, source: source.trim() });
  }
  let spare = room - estimateTokens(forms.map((form) => form.short).join("\n\n"));
  let left = room;
  let seen = shown;
  return forms.flatMap(({ short, long, source }) => {
    if (source && seen.includes(source)) return [];
    const extra = estimateTokens(long) - estimateTokens(short);
    const section = extra <= spare ? long : short;
    if (section === long) spare -= extra;
    seen += section;
    left -= estimateTokens(section);
    return left >= 0 ? [section] : [];
  });
}

/** A request as text of about `budget` tokens at most. It is made of the blueprint and the output folder alone. */
export async function promptFor(output: Output, request: Request, budget: number): Promise<string> {
  const { tasks, failure } = request;
  const features = new Set(tasks.flatMap((task) => task.feature ?? []));
  const head = [...features].map(({ path, features: phrases }) => `Feature: ${path} (${phrases.join("; ")})`);
  const tail = ["# To write"];
  for (const task of tasks) tail.push(await taskSection(output, task, request, budget / 5 / tasks.length));
  if (failure !== undefined) {
    const advice =
      "With these definitions, the tests fail. Answer with those that must change, and leave out the rest.";
    head.push(`# Test failure\n${advice}\n${fenced(bothEnds(failure, budget / 5))}`);
  }
  const room = Math.max(0, budget - estimateTokens([...head, ...tail].join("\n\n")));
  const byPath = groupBy(tasks, (task) => task.path);
  const files: string[] = [];
  for (const [path, own] of byPath) {
    const [layout, file] = [await output.layout(path), output.files.get(path)];
    const view = layout ? fileView(layout, own, (room * FILES_SHARE) / byPath.size) : "";
    files.push(`# File ${path}: ${file?.features?.join("; ") ?? ""}\n${fenced(view, file?.language)}`);
  }
  const shown = files.join("\n\n");
  const dependencies = await dependencySections(output, tasks, shown, room - estimateTokens(shown));
  return [...head, shown, ...(dependencies.length > 0 ? ["# Dependencies", ...dependencies] : []), ...tail].join(
    "\n\n",
  );
}
