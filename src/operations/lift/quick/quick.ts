// `lift --quick`: a model names the areas from a digest of the repository, without reading its functions. A first
// round covers everything, and a later one only the files that no pattern has matched.
import { RpgraphError } from "../../../graph/errors.ts";
import type { Session } from "../../../indexer/session.ts";
import { type ChatRequest, requestTokens } from "../../../models/chat.ts";
import type { ModelClient } from "../../../models/client.ts";
import { AREAS_FILE } from "../../../store/areas-text.ts";
import { number } from "../../shared/format.ts";
import type { LiftBatch, LiftResult, LiftSubmitResult } from "../lift.ts";
import { DATA_NOTICE } from "../prompts.ts";
import { emptyTally } from "../run.ts";
import { checkEntries, type Refusal, readEntries } from "./answer.ts";
import { digest } from "./digest.ts";
import { QUICK_KEY } from "./key.ts";
import { addAreas, type Survey, survey } from "./survey.ts";

const MAX_ROUNDS = 3;
const MAX_BUDGET = 8000;
const WINDOW_SHARE = 0.4;
/** About what a reply takes for each file, up to the size of a large map. */
const REPLY_TOKENS = { perFile: 6, most: 3000 };

const FIRST =
  "Draw the map of this repository that its maintainers would show a newcomer. Name its areas by what they do for " +
  "the user or the system, most often 5 to 15, and give a large area parts. Keep a folder whole where it is about " +
  "one thing. Where folders are layers, or one folder holds many subjects, gather each subject's files across them. " +
  "A name is 1 to 3 words, and no list. A purpose is one short clause that tells what the name does not. Cover " +
  "every file, and prefer folders and globs to single files, so that new files fall into place.";
const LATER =
  "These files are in none of the areas so far. Place them: repeat an area's name with more patterns, and leave its " +
  "purpose empty, or add an area where none fits.";
const FORM =
  'The digest has a line for each folder: "name(definition)" is a file with its main definition, "name/[n]" a ' +
  'subfolder of n files, and "+n" more files. Tests, examples, migrations and generated code are left out, and need ' +
  "no area. Patterns start at the root: a folder ends with /, and *, ** and {a,b} work. Where several match a file, " +
  "the one with the fewest files wins. Write one line for each area and part; an area with parts needs no pattern:\n" +
  "Area | purpose | pattern, pattern\nArea/part | purpose | pattern, pattern";

function question(state: Survey, budget: number): { instructions: string; background: string; source: string } {
  const known = state.declared?.areas.map(({ name, purpose }) => (purpose ? `${name}: ${purpose}` : name)) ?? [];
  const background = [
    state.readme && `The README begins:\n${state.readme}`,
    known.length > 0 && `The areas so far:\n${[...new Set(known)].join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
  const instructions = `${known.length > 0 ? LATER : FIRST}\n${DATA_NOTICE}\n${FORM}`;
  const room = budget - requestTokens({ system: instructions + background, messages: [] });
  return { instructions, background, source: digest(state.unclaimed, Math.max(room, budget / 4)) };
}

export async function quickNext(session: Session, budget: number): Promise<LiftBatch> {
  const state = await session.run(survey);
  if (state.isDone) {
    const instructions = `${AREAS_FILE} covers the repository. Review it and commit it, or remove it to start again.`;
    return { stage: "done", remaining: 0, instructions, units: [] };
  }
  const { instructions, background, source } = question(state, budget);
  return {
    stage: "areas",
    remaining: 1,
    instructions: `${instructions}\nSubmit those lines after a first line that says ${QUICK_KEY}. Then ask again with quick, until the stage is done.`,
    background,
    units: [{ id: "areas", revision: QUICK_KEY, context: `${number(state.unclaimed.length)} files`, source }],
  };
}

/** Saves what holds up of an answer. It runs in the index's write transaction, so two answers cannot cross. */
function accept(session: Session, answer: unknown): Promise<{ accepted: number; refused: Refusal[] }> {
  return session.run(
    (context) => {
      const state = survey(context);
      const written = readEntries(answer);
      if (written.length === 0)
        return { accepted: 0, refused: [{ id: QUICK_KEY, reason: 'no line reads "Area | purpose | patterns"' }] };
      const { areas, refused } = checkEntries(state.root, written, state.files);
      if (areas.length > 0) addAreas(state, areas);
      else if (refused.length === 0) refused.push({ id: QUICK_KEY, reason: "no entry has a pattern" });
      return { accepted: areas.length, refused };
    },
    { exclusive: true },
  );
}

export async function quickSubmit(session: Session, answer: unknown): Promise<LiftSubmitResult> {
  const result = await accept(session, answer);
  const { isDone, unclaimed, declared } = await session.run(survey);
  const quick = { entries: declared?.areas.length ?? 0, unclaimed: unclaimed.length };
  return { ...result, stage: isDone ? "done" : "areas", remaining: Number(!isDone), quick };
}

function requestFor(state: Survey, context: number, refused: Refusal[]): ChatRequest {
  const { instructions, background, source } = question(state, Math.min(MAX_BUDGET, context * WINDOW_SHARE));
  const faults = refused.slice(0, 10).map(({ id, reason }) => `Refused last time, ${id}: ${reason}`);
  const text = [background, source, faults.join("\n")].filter(Boolean).join("\n\n");
  return { system: `${instructions}\nWrite nothing else.`, messages: [{ role: "user", text }] };
}

function resultOf(
  state: Survey,
  accepted: number,
  { usage, requests }: Pick<ModelClient, "usage" | "requests">,
): LiftResult {
  return {
    dryRun: false,
    lifted: 0,
    units: { ...emptyTally(), areas: accepted },
    tokens: usage.input + usage.output,
    usage,
    requests,
    failed: [],
    modelMap: state.declared?.origin === "model",
    quick: { entries: state.declared?.areas.length ?? 0, unclaimed: state.unclaimed.length },
  };
}

/** What the first round would cost. */
export async function quickEstimate(session: Session, context: number): Promise<LiftResult> {
  const state = await session.run(survey);
  const input = requestTokens(requestFor(state, context, []));
  const output = Math.min(REPLY_TOKENS.most, REPLY_TOKENS.perFile * state.unclaimed.length);
  const cost = state.isDone
    ? { usage: { input: 0, output: 0 }, requests: 0 }
    : { usage: { input, output }, requests: 1 };
  return { ...resultOf(state, 0, cost), dryRun: true };
}

export async function quickLift(session: Session, client: ModelClient): Promise<LiftResult> {
  let state = await session.run(survey);
  let [accepted, refused] = [0, [] as Refusal[]];
  for (let round = 1; round <= MAX_ROUNDS && !state.isDone; round++) {
    session.reporter.progress({ stage: "lifting areas", done: round - 1, total: 0 });
    const { text, end } = await client.chat(requestFor(state, client.settings.context, refused));
    // A cut reply's last line may end in half a pattern.
    const whole = end === "cut" ? text.slice(0, text.lastIndexOf("\n") + 1) : text;
    const outcome = await accept(session, whole).catch((error: unknown) => {
      if (!(error instanceof RpgraphError) || error.code !== "bad_settings") throw error;
      return { accepted: 0, refused: [{ id: QUICK_KEY, reason: "write lines, and not TOML" }] };
    });
    accepted += outcome.accepted;
    refused = outcome.refused;
    state = await session.run(survey);
  }
  if (accepted === 0 && !state.isDone) {
    const message = `The model gave no usable map in ${MAX_ROUNDS} rounds (${refused[0]?.reason}). Choose a stronger --model.`;
    throw new RpgraphError("bad_answers", message);
  }
  return resultOf(state, accepted, client);
}
