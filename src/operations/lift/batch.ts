// Chooses the next questions of a lift, and packs them into one request.
import { posix } from "node:path";
import { append, compare, groupBy } from "../../graph/collections.ts";
import { estimateTokens } from "../../models/chat.ts";
import { readText } from "../../workspace/read.ts";
import { areas } from "./areas.ts";
import { definitions, driftStage, files } from "./describe.ts";
import { gist } from "./excerpt.ts";
import { places } from "./places.ts";
import type { Question, Stage, Work } from "./work.ts";

/** In order. A file's own drift is judged after its summary, when the search for work starts over. */
export const STAGES: Stage[] = [definitions, driftStage, files, areas, places];
const OVERVIEW_FOLDERS = 8;

/** One question as it is shown. */
export interface LiftUnit {
  id: string;
  revision: string;
  /** The class around it, its doc, or its features before an edit. */
  context?: string;
  source: string;
}

export interface Batch {
  questions: Question[];
  units: LiftUnit[];
  background: string | undefined;
  tokens: number;
}

/** The first stage that has questions left. */
export function nextStep(work: Work, budget: number): { stage: Stage; questions: Question[] } | undefined {
  for (const stage of STAGES) {
    const questions = stage.open(work, budget).filter(({ revision }) => !work.failed.has(revision));
    if (questions.length > 0) return { stage, questions };
  }
  return undefined;
}

/** Takes from the queue the questions that fit in one batch, and always one. */
export function takeBatch(queue: Question[], budget: number, maxUnits: number): Batch {
  const background = queue[0]?.background;
  const batch: Batch = { questions: [], units: [], background, tokens: estimateTokens(background ?? "") };
  const introduced = new Set<string>();
  const passedOver: Question[] = [];
  for (const question of queue) {
    if (batch.units.length >= maxUnits) break;
    if (question.background !== background) {
      passedOver.push(question);
      continue;
    }
    const { id, revision, owner, note } = question;
    const inside = owner && !introduced.has(owner.id) ? `In: ${owner.summary}` : "";
    const context = [inside, note].filter(Boolean).join("\n") || undefined;
    const unit = { id, revision, context, source: question.source() };
    const tokens = estimateTokens(unitText(revision, unit));
    if (batch.units.length > 0 && batch.tokens + tokens > budget) break;
    introduced.add(id).add(owner?.id ?? id);
    batch.questions.push(question);
    batch.units.push(unit);
    batch.tokens += tokens;
  }
  const taken = batch.questions.length;
  queue.splice(0, taken);
  for (const [index, question] of passedOver.entries()) queue[index] = question;
  return batch;
}

export function unitText(key: string, { id, context, source }: LiftUnit): string {
  // Indented, so that no line of a file can pass for the start of a unit.
  const body = (context ? `${context}\n${source}` : source).replace(/^===/gm, " ===");
  return `=== ${key} ${id.replace(/\s/g, " ")}\n${body}\n`;
}

/** The lines of an answer, by the key that starts each. Markup around a key is forgiven. */
export function linesByKey(text: string, key: RegExp): Map<string, string[]> {
  const pattern = new RegExp(String.raw`^[\s=#>*\`"'[(|-]*(?:key:? ?)?(${key.source})\b[\s*\`"'\]).:|=-]*(.*)$`, "i");
  const answers = new Map<string, string[]>();
  for (const line of text.split(/\r?\n/)) {
    const [, found, answer] = pattern.exec(line) ?? [];
    if (found && answer) append(answers, found, answer);
  }
  return answers;
}

/** What the README says first, and where the code lies. */
export function overview(work: Work): string {
  const readme = ["README.md", "README.rst", "README", "readme.md"].map((name) => readText(work.code.root, name));
  const paragraphs = (readme.find(Boolean) ?? "").slice(0, 10_000).split(/\n\s*\n/);
  const prose = paragraphs.find((text) => /^\p{L}/u.test(text.trim()) && text.split(" ").length > 5) ?? "";
  const sources = work.files.filter((file) => file.role === "source");
  const folders = [...groupBy(sources, ({ path }) => posix.dirname(path).split("/", 2).join("/"))]
    .sort((a, b) => b[1].length - a[1].length || compare(a[0], b[0]))
    .slice(0, OVERVIEW_FOLDERS)
    .map(([folder]) => folder);
  return `The repository has ${sources.length} source files, mostly in ${folders.join(", ")}. ${gist(prose, 300)}`.trim();
}
