// The stages of a lift that name the areas, from summaries of the files.
import { featureId, featurePathOf, fileId, splitId } from "../../graph/ids.ts";
import { isApart, parentOf, prefix } from "../../hierarchy/places.ts";
import { estimateTokens } from "../../models/chat.ts";
import type { Lifted } from "../../store/lifted.ts";
import { cleanFeatures, cleanWords } from "./phrases.ts";
import { type Question, revisionOf, type Stage, type Work } from "./work.ts";

/** A model that is asked for a few areas and gives more than this has not grouped anything. */
export const MAX_AREAS = 30;
const MAX_NAME_WORDS = 5;
/** The share of files that may fail, and leave the rest to make a map. */
const TOLERATED = 0.1;
/** More files than this make more than one area. */
const ONE_AREA_FILES = 12;
const FEATURES_SHOWN = 3;

/** The IDs of the files that make the map. */
export function mapFiles(work: Work): string[] {
  return work.files.filter((file) => file.role === "source" && work.hasContent(file)).map(({ path }) => fileId(path));
}

/** Whether each file is done, but for a few that the model failed on. */
export function nearlyAll(work: Work, isDone: (id: string) => boolean): boolean {
  const all = mapFiles(work);
  const missing = all.filter((id) => !isDone(id));
  return all.length > 0 && missing.length <= all.length * TOLERATED && missing.every((id) => work.hasFailed(id));
}

/** The summaries that the areas do not account for yet. Once placing has begun, the areas hold still. */
export function unsurveyed(work: Work): Lifted[] {
  const records = mapFiles(work).flatMap((id) => work.ledger.get(id) ?? []);
  if (work.ledger.areas().length === 0) return records;
  return records.some(({ place }) => place) ? [] : records.filter(({ place }) => place === undefined);
}

export function areaName(text: string): string | undefined {
  const words = cleanWords(text, MAX_NAME_WORDS);
  const name = words && words.charAt(0).toUpperCase() + words.slice(1);
  return name && isApart(name) ? `${name} support` : name;
}

function acceptAreas(work: Work, piece: Lifted[], lines: string[]): string | undefined {
  const areas = new Map<string, Lifted>();
  for (const line of lines) {
    const [written = "", ...rest] = line.split(":");
    const [name, features] = [areaName(written), cleanFeatures(rest)];
    if (!name || features.length === 0) return 'write each area as "Name: verb object; verb object", with a short name';
    areas.set(name.toLowerCase(), { id: featureId(name), hash: "", features });
  }
  const count = mapFiles(work).length;
  const [least, most] = [count > ONE_AREA_FILES ? 2 : 1, Math.min(MAX_AREAS, Math.max(count, 3))];
  if (areas.size < least || areas.size > most) return `give ${least} to ${most} areas, not ${areas.size}`;
  work.ledger.setAreas([...areas.values()]);
  for (const { id } of piece) work.ledger.amend(id, { place: "" });
  return undefined;
}

function summaryLine({ id, features }: Lifted): string {
  return `${id}: ${features.slice(0, FEATURES_SHOWN).join("; ")}`;
}

/** For each length of piece, the question about so many of the waiting files. */
function questions(work: Work, waiting: Lifted[]): Question[] {
  const known = work.ledger.areas().map(({ id, features }) => `${featurePathOf(id)}: ${features.join("; ")}`);
  const background = known.length > 0 ? `Areas so far, from other files:\n${known.join("\n")}` : undefined;
  let revision = known.join("\n");
  return waiting.map(({ id, hash }, index): Question => {
    revision = revisionOf("areas", revision, id, hash);
    const piece = (): Lifted[] => waiting.slice(0, index + 1);
    const standIn = (): string[] =>
      Array.from({ length: Math.min(8, mapFiles(work).length) }, (_, n) => `Area ${n}: serve one purpose; serve two`);
    return {
      id: "areas",
      revision,
      background,
      note: `${index + 1} of the repository's ${waiting.length} remaining files`,
      source: () => piece().map(summaryLine).sort().join("\n"),
      accept: (lines) => acceptAreas(work, piece(), lines),
      standIn,
    };
  });
}

/** With `areas.toml` the areas are settled, and so is the one that each file lies in. */
function adoptDeclared(work: Work, waiting: Lifted[]): void {
  const { declared, places } = work.code;
  const top = declared.filter(({ place }) => !parentOf(place));
  work.ledger.setAreas(top.map(({ place, features }) => ({ id: featureId(place), hash: "", features })));
  for (const { id } of waiting) {
    const place = places.get(splitId(id).path) ?? "";
    work.ledger.amend(id, { place: isApart(place) ? "" : prefix(place, 1) });
  }
}

function waitingFiles(work: Work): Lifted[] {
  const waiting = !work.map && nearlyAll(work, (id) => work.ledger.get(id) !== undefined) ? unsurveyed(work) : [];
  if (waiting.length === 0 || work.code.declared.length === 0) return waiting;
  adoptDeclared(work, waiting);
  return [];
}

/** A repository that exceeds the budget is shown in pieces, and each answer revises the whole list. */
export const areas: Stage = {
  name: "areas",
  sequential: true,
  open(work, budget) {
    const waiting = waitingFiles(work);
    let tokens = 0;
    const piece = waiting.filter((record, index) => {
      tokens += estimateTokens(summaryLine(record)) + 1;
      return index === 0 || tokens <= budget;
    });
    return questions(work, waiting).slice(piece.length - 1, piece.length);
  },
  answerable: (work) => questions(work, waitingFiles(work)),
};
