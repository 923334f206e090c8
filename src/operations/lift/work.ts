// What the stages of a lift share: their questions, and the state of a run.
import { hash } from "node:crypto";
import { at, compare, ensure } from "../../graph/collections.ts";
import type { Subject } from "../../store/lifted-match.ts";
import { readSavedMap, type SavedMap } from "../../store/saved-map.ts";
import type { Codebase, CodeFile } from "./codebase.ts";
import { Ledger } from "./ledger.ts";

export type StageName = "definitions" | "drift" | "files" | "areas" | "places";

/** One unit of work, the same for a provider's model and for an agent. */
export interface Question {
  id: string;
  /** Names the stage, the subject and its code, so an answer for other code finds no question. */
  revision: string;
  /** Shown once, above all the questions that share it. A batch has only one. */
  background?: string;
  /** The definition that this one lies in, and a line about it for when it is not in the same batch. */
  owner?: { id: string; summary: string };
  /** A line shown above the source. */
  note?: string;
  source(): string;
  /** Records an answer, or says what is wrong with it. */
  accept(lines: string[]): string | undefined;
  /** An answer of the usual size, with which a dry run reaches the later stages. */
  standIn(): string[];
}

export interface Stage {
  name: StageName;
  /** Each answer builds on the earlier ones, so batches go one at a time. */
  sequential?: true;
  /** What is still to be asked, the most central code first. `budget` is the number of tokens in a batch. */
  open(work: Work, budget: number): Question[];
  /** Every question that takes an answer, if that is more than the open ones. */
  answerable?(work: Work): Question[];
}

export function revisionOf(stage: StageName, ...parts: string[]): string {
  const number = Number.parseInt(hash("sha256", [stage, ...parts].join("\0")).slice(0, 12), 16);
  return number.toString(36).padStart(8, "0").slice(-8);
}

/** The state of one run. All that outlives the run is in the ledger and the saved map. */
export class Work {
  readonly code: Codebase;
  readonly ledger: Ledger;
  /** Every file, the most central first. */
  readonly files: CodeFile[];
  /** The files that this run is about, in the same order. */
  chosen: CodeFile[];
  /** The saved map, if a model wrote it. */
  map: SavedMap | undefined;
  /** The questions that this run has given up on, by revision. */
  readonly failed = new Map<string, { id: string; reason: string }>();
  private readonly texts = new Map<string, string | undefined>();

  constructor(code: Codebase, choose: (file: CodeFile) => boolean) {
    this.code = code;
    this.ledger = new Ledger(code);
    const late = (file: CodeFile): number => Number(file.role !== "source");
    this.files = [...code.files.values()].sort(
      (a, b) => late(a) - late(b) || b.users - a.users || compare(a.path, b.path),
    );
    this.chosen = this.files.filter(choose);
    const saved = readSavedMap(code.root);
    this.map = saved?.origin === "model" ? saved : undefined;
  }

  text(path: string): string | undefined {
    return ensure(this.texts, path, () => this.code.text(path));
  }

  fileSubject({ path }: CodeFile): Subject {
    return at(this.ledger.subjectsAt(path), 0);
  }

  /** Whether there is anything in a file to describe. */
  hasContent({ path, outline }: CodeFile): boolean {
    return outline.entries.length > 0 || this.text(path)?.trim() !== "";
  }

  /** The place of a file or definition in the model's map, also if it has moved since. */
  placeOf(id: string): string | undefined {
    return this.map?.placements.get(id) ?? this.map?.placements.get(this.ledger.moves.get(id) ?? id);
  }

  hasFailed(id: string): boolean {
    return [...this.failed.values()].some((failure) => failure.id === id);
  }
}
