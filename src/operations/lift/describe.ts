// The stages of a lift that ask for the features of definitions and files.
import { definitionId, fileId } from "../../graph/ids.ts";
import { drift } from "../../hierarchy/drift.ts";
import { definitionFeatures, fileFeatures } from "../../hierarchy/features.ts";
import { namePhrase } from "../../hierarchy/name-phrase.ts";
import type { Subject } from "../../store/lifted-match.ts";
import type { CodeFile } from "./codebase.ts";
import { clip, definitionText, gist, isPlain, topLevelText } from "./excerpt.ts";
import { cleanFeatures, NO_FEATURES } from "./phrases.ts";
import { type Question, revisionOf, type Stage, type Work } from "./work.ts";

/** The share of the way from the drift threshold to 0, and to 1, in which word overlap decides nothing. */
const UNCLEAR_BELOW = 0.3;
const UNCLEAR_ABOVE = 0.8;
const TOP_LEVEL_TOKENS = 600;
/** Enough to show the imports of a file that is mostly definitions. */
const IMPORT_TOKENS = 80;
const FILE_TOKENS = 1200;

/** A method or inner function goes where its owner goes. */
function canBePlaced(work: Work, { entry, path }: Subject): boolean {
  if (entry && (entry.parent >= 0 || entry.kind === "method")) return false;
  return work.placeOf(fileId(path)) !== undefined && work.code.files.get(path)?.role === "source";
}

function markDrifted(work: Work, subject: Subject): void {
  if (canBePlaced(work, subject)) work.ledger.amend(subject.id, { place: "" });
  if (subject.entry) work.ledger.expire(fileId(subject.path));
}

function acceptFeatures(work: Work, subject: Subject, lines: string[]): string | undefined {
  const features = cleanFeatures(lines);
  if (features.length === 0) return NO_FEATURES;
  const { id, hash, shape, entry } = subject;
  const previous = work.ledger.get(id);
  work.ledger.put({ id, hash, shape, features, place: previous?.place });
  if (!previous) {
    if (entry && canBePlaced(work, subject)) work.ledger.amend(id, { place: "" });
    return undefined;
  }
  const threshold = work.code.driftThreshold;
  if (threshold >= 1 || (!entry && !canBePlaced(work, subject))) return undefined;
  const before = previous.before ?? previous.features;
  const distance = drift(before, features);
  if (distance > threshold + (1 - threshold) * UNCLEAR_ABOVE) markDrifted(work, subject);
  else if (distance > threshold * (1 - UNCLEAR_BELOW)) work.ledger.amend(id, { before });
  return undefined;
}

/** Shown with changed code, so that a small edit does not reword everything. */
function previousNote(work: Work, id: string): string {
  const features = work.ledger.get(id)?.features;
  return features ? `Before the edit: ${features.join("; ")}` : "";
}

function definitionQuestion(work: Work, { path, outline }: CodeFile, subject: Subject): Question[] {
  const { id, hash, entry } = subject;
  if (!entry) return [];
  const parent = outline.entries[entry.parent];
  const isDocInside = (): boolean => /^[\s\w]*["']/.test(work.text(path)?.slice(...(entry.body ?? [0, 0])) ?? "");
  const question: Question = {
    id,
    revision: revisionOf("definitions", id, hash),
    owner: parent && {
      id: definitionId(path, parent.localId),
      summary: [gist(parent.signature), gist(parent.doc)].filter(Boolean).join(" - "),
    },
    get note() {
      const doc = entry.doc && !isDocInside() ? `Doc: ${gist(entry.doc, 300)}` : "";
      return [doc, previousNote(work, id)].filter(Boolean).join("\n") || undefined;
    },
    source: () => definitionText(entry, outline, work.text(path) ?? ""),
    accept: (lines) => acceptFeatures(work, subject, lines),
    standIn: () => work.ledger.get(id)?.features ?? [namePhrase(entry, ""), `support ${entry.kind} callers`],
  };
  return [question];
}

export const definitions: Stage = {
  name: "definitions",
  open: (work) =>
    work.chosen.flatMap((file) =>
      work.ledger.subjectsAt(file.path).flatMap((subject) => {
        if (!subject.entry || work.ledger.isFresh(subject.id)) return [];
        const text = work.text(file.path);
        // What has become a getter is asked once more, or its features would stay stale.
        const isSkipped = text === undefined || (isPlain(subject.entry, text) && !work.ledger.get(subject.id));
        return isSkipped ? [] : definitionQuestion(work, file, subject);
      }),
    ),
  answerable: (work) =>
    work.files.flatMap((file) =>
      work.ledger.subjectsAt(file.path).flatMap((subject) => definitionQuestion(work, file, subject)),
    ),
};

function driftQuestion(work: Work, subject: Subject): Question[] {
  const { id, hash } = subject;
  const { before, features } = work.ledger.get(id) ?? {};
  if (!before || !features) return [];
  const accept = (lines: string[]): string | undefined => {
    const verdict = /^\W*(same|drifted)\b/i.exec(lines[0] ?? "")?.[1]?.toLowerCase();
    if (!verdict) return 'answer "same" or "drifted"';
    work.ledger.amend(id, { before: undefined });
    if (verdict === "drifted") markDrifted(work, subject);
    return undefined;
  };
  const source = (): string => `before: ${before.join("; ")}\nnow: ${features.join("; ")}`;
  return [{ id, revision: revisionOf("drift", id, hash, ...features), source, accept, standIn: () => ["same"] }];
}

export const driftStage: Stage = {
  name: "drift",
  open: (work) =>
    work.chosen.flatMap(({ path }) => work.ledger.subjectsAt(path).flatMap((subject) => driftQuestion(work, subject))),
};

/** A file's doc, what its definitions do, and the start of its other code. */
function fileText(work: Work, { path, outline }: CodeFile): string {
  const described = work.ledger.subjectsAt(path).flatMap(({ id, entry }) => {
    const features = work.ledger.get(id)?.features;
    if (!entry || (entry.parent >= 0 && !features)) return [];
    return { isTop: entry.parent < 0, line: `${entry.localId}: ${features?.join("; ") ?? gist(entry.signature)}` };
  });
  // Members add detail only where the file has little else.
  const tops = described.filter(({ isTop }) => isTop);
  const lines = (tops.length > 3 ? tops : described).map(({ line }) => line);
  const rest = topLevelText(outline, work.text(path) ?? "");
  const doc = outline.doc ? `Doc: ${gist(outline.doc, 300)}` : "";
  const code = clip(rest, tops.length > 3 ? IMPORT_TOKENS : TOP_LEVEL_TOKENS / (1 + tops.length));
  return [doc, clip(lines.join("\n"), FILE_TOKENS), code && `Other code:\n${code}`].filter(Boolean).join("\n");
}

function fileQuestion(work: Work, file: CodeFile): Question {
  const subject = work.fileSubject(file);
  const { id, hash } = subject;
  return {
    id,
    revision: revisionOf("files", id, hash),
    note: previousNote(work, id) || undefined,
    source: () => fileText(work, file),
    accept: (lines) => acceptFeatures(work, subject, lines),
    standIn: () =>
      work.ledger.get(id)?.features ?? fileFeatures(file.path, file.outline, definitionFeatures(file.outline)),
  };
}

export const files: Stage = {
  name: "files",
  open: (work) =>
    work.chosen
      .filter((file) => !work.ledger.isFresh(fileId(file.path)) && work.text(file.path) !== undefined)
      .filter((file) => work.hasContent(file))
      .map((file) => fileQuestion(work, file)),
  answerable: (work) => work.files.map((file) => fileQuestion(work, file)),
};
