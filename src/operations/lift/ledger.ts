import { ensure, groupBy } from "../../graph/collections.ts";
import { featurePathOf, splitId } from "../../graph/ids.ts";
import { type Lifted, parseLifted, readLiftedText, writeLifted } from "../../store/lifted.ts";
import { describes, LiftedIndex, type Match, type Subject, subjectsOf } from "../../store/lifted-match.ts";
import type { Codebase } from "./codebase.ts";

/** How many replaced revisions of one ID are kept. */
const OLD_REVISIONS = 2;

function isArea(id: string): boolean {
  return featurePathOf(id) !== id;
}

/** The stored answers, matched with the code as it is now, and the changes to them that are not saved yet. */
export class Ledger {
  /** From the ID of each subject that has moved to the ID that it had. */
  readonly moves = new Map<string, string>();
  private readonly code: Codebase;
  private readonly subjects = new Map<string, Subject[]>();
  private readonly versions: Map<string, Lifted[]>;
  private readonly matches = new Map<string, Match>();
  private readonly touched = new Set<string>();

  constructor(code: Codebase) {
    this.code = code;
    const records = parseLifted(readLiftedText(code.root));
    this.versions = groupBy(records, (record) => record.id);
    const index = new LiftedIndex(records, (path) => this.subjectsAt(path));
    for (const path of code.files.keys()) for (const [id, match] of index.matchFile(path)) this.matches.set(id, match);
    for (const [id, match] of this.matches) if (match.record.id !== id) this.followMove(id, match);
  }

  /** A file, then its definitions. */
  subjectsAt(path: string): Subject[] {
    const file = this.code.files.get(path);
    return file ? ensure(this.subjects, path, () => subjectsOf(path, file.outline)) : [];
  }

  private followMove(id: string, { record, stale }: Match): void {
    this.moves.set(id, record.id);
    this.put({ ...record, id, old: undefined }, stale);
    // The original of a copy may only be out of sight.
    if (!this.matches.has(record.id) && !this.code.isUnseen(splitId(record.id).path)) this.setVersions(record.id, []);
  }

  private setVersions(id: string, versions: Lifted[]): void {
    this.versions.set(id, versions);
    this.touched.add(id);
  }

  get(id: string): Lifted | undefined {
    return this.matches.get(id)?.record;
  }

  isFresh(id: string): boolean {
    return this.matches.get(id)?.stale === false;
  }

  /** Makes an answer the one that applies to its ID. */
  put(record: Lifted, stale: boolean = false): void {
    const versions = this.versions.get(record.id) ?? [];
    const replaced = versions.filter((other) => describes(other, record));
    if (replaced.length > 0) record.edits = Math.max(...replaced.map(({ edits = 0 }) => edits)) + 1;
    const earlier = versions
      .filter((other) => other.hash !== "" && !describes(other, record))
      .sort((a, b) => Number(a.old ?? 0) - Number(b.old ?? 0))
      .slice(0, OLD_REVISIONS)
      .map((other): Lifted => ({ ...other, before: undefined, place: undefined, old: true }));
    this.setVersions(record.id, [record, ...earlier]);
    this.matches.set(record.id, { record, stale });
  }

  amend(id: string, change: Partial<Lifted>): void {
    const record = this.get(id);
    if (!record) return;
    Object.assign(record, change);
    this.touched.add(id);
  }

  /** Keeps the features, but as stale ones. */
  expire(id: string): void {
    const match = this.matches.get(id);
    if (!match || match.stale) return;
    this.amend(id, { hash: "", shape: undefined });
    match.stale = true;
  }

  /** The files that have answers, whether or not they still exist. */
  paths(): string[] {
    return [...new Set([...this.versions.keys()].filter((id) => !isArea(id)).map((id) => splitId(id).path))];
  }

  /** The areas of a map that is not finished. */
  areas(): Lifted[] {
    return [...this.versions].flatMap(([id, versions]) => (isArea(id) ? versions.slice(0, 1) : []));
  }

  setAreas(areas: Lifted[]): void {
    for (const { id } of this.areas()) this.setVersions(id, []);
    for (const area of areas) this.setVersions(area.id, [area]);
  }

  /** Drops what describes no present code in the files that `mayPrune` accepts, and returns the number of lines. */
  prune(mayPrune: (path: string) => boolean): number {
    let dropped = 0;
    for (const [id, versions] of this.versions) {
      if (isArea(id) || !mayPrune(splitId(id).path)) continue;
      const kept = versions.filter((version) => version === this.get(id));
      if (kept.length === versions.length) continue;
      dropped += versions.length - kept.length;
      this.setVersions(id, kept);
      this.amend(id, { old: undefined });
    }
    return dropped;
  }

  /** Writes the changes over the file as it is by now, since another agent may have saved its own. */
  save(): void {
    if (this.touched.size === 0) return;
    const others = parseLifted(readLiftedText(this.code.root)).filter((record) => !this.touched.has(record.id));
    writeLifted(this.code.root, [...others, ...[...this.touched].flatMap((id) => this.versions.get(id) ?? [])]);
    this.touched.clear();
  }
}
