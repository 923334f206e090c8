import { hash as digest } from "node:crypto";
import { append, groupBy } from "../graph/collections.ts";
import { definitionId, fileId, splitId } from "../graph/ids.ts";
import { nameOf } from "../hierarchy/places.ts";
import type { Outline, OutlineEntry } from "../syntax/outline.ts";
import type { Lifted } from "./lifted.ts";

/** A file or definition that a model can describe. */
export interface Subject {
  id: string;
  path: string;
  hash: string;
  shape?: string;
  /** Undefined for a file. */
  entry?: OutlineEntry;
  /** A file or class without members, whose name says more than its hash. */
  bare: boolean;
}

export interface Match {
  /** It has another ID than the subject if the code has moved. */
  record: Lifted;
  stale: boolean;
}

function shapeOf(own: string, members: OutlineEntry[]): string | undefined {
  if (members.every((member) => member.kind === "variable")) return undefined;
  return digest("sha256", [own, ...members.map((member) => member.name).sort()].join("\0")).slice(0, 16);
}

/** A file, then its classes, functions and methods. */
export function subjectsOf(path: string, outline: Outline): Subject[] {
  const members = groupBy(outline.entries, (entry) => entry.parent);
  const shape = shapeOf(outline.topLevelHash, members.get(-1) ?? []);
  const subjects: Subject[] = [{ id: fileId(path), path, hash: outline.hash, shape, bare: shape === undefined }];
  for (const [index, entry] of outline.entries.entries()) {
    if (entry.kind === "variable") continue;
    const isClass = entry.kind === "class";
    const header = (): string => entry.signature.replace(entry.name, "").replace(/\W/g, "");
    subjects.push({
      id: definitionId(path, entry.localId),
      path,
      hash: entry.hash,
      shape: isClass ? shapeOf(header(), members.get(index) ?? []) : undefined,
      entry,
      bare: isClass && !members.has(index),
    });
  }
  return subjects;
}

export function describes(record: Lifted, subject: Pick<Subject, "hash" | "shape">): boolean {
  return record.hash === subject.hash || (subject.shape !== undefined && record.shape === subject.shape);
}

function localName(id: string): string {
  const { path, localId } = splitId(id);
  return localId ?? nameOf(path);
}

/** Finds the stored features of the code as it is now: by ID, then by a hash that only one vanished subject had. */
export class LiftedIndex {
  private readonly byId: Map<string, Lifted[]>;
  private byHash: Map<string, Lifted[]> | undefined;
  private accented: Map<string, Lifted[]> | undefined;
  private readonly records: Lifted[];
  private readonly subjectsAt: (path: string) => Subject[];
  /** The files whose matches depended on other files, so that an edit elsewhere can change them. */
  readonly entangled = new Set<string>();

  /** `subjectsAt` gives none for a file that is gone. */
  constructor(records: Lifted[], subjectsAt: (path: string) => Subject[]) {
    this.records = records;
    this.subjectsAt = subjectsAt;
    this.byId = groupBy(records, (record) => record.id);
  }

  matchFile(path: string): Map<string, Match> {
    const matches = new Map<string, Match>();
    const unmatched: Subject[] = [];
    for (const subject of this.subjectsAt(path)) {
      const record = this.versions(subject.id).find((version) => describes(version, subject));
      if (record) matches.set(subject.id, { record, stale: false });
      else unmatched.push(subject);
    }
    const twins = groupBy(unmatched, (subject) => subject.hash);
    const sources = new Set<string>();
    for (const subject of unmatched) {
      const record = this.origin(subject, twins.get(subject.hash)?.length === 1);
      if (!record) continue;
      matches.set(subject.id, { record, stale: false });
      sources.add(splitId(record.id).path);
    }
    // What was edited while its file moved is found through the neighbours that were not.
    const vanished = [...sources].filter((source) => this.subjectsAt(source).length === 0);
    for (const { id, entry } of unmatched.filter((subject) => !matches.has(subject.id))) {
      const formerIds = vanished.map((source) => (entry ? definitionId(source, entry.localId) : fileId(source)));
      const [record] = [id, ...(formerIds.length === 1 ? formerIds : [])].flatMap((each) => this.versions(each));
      const older = record ?? this.readAsLatin1(id, path);
      if (older) matches.set(id, { record: older, stale: true });
    }
    return matches;
  }

  /** Release 0.1.0 read bytes that are not UTF-8 as Latin-1. A name now has U+FFFD for each, or ends at the first. */
  private readAsLatin1(id: string, path: string): Lifted | undefined {
    this.accented ??= groupBy(
      this.records.filter((record) => /:.*[\x80-\xff]/.test(record.id)),
      (record) => splitId(record.id).path,
    );
    const found = (this.accented.get(path) ?? []).filter((record) => {
      const { localId = "" } = splitId(record.id);
      const names = [localId.replace(/[\x80-\xff]/g, "\ufffd"), localId.replace(/[\x80-\xff][^.]*/g, "")];
      const isGone = (): boolean => !this.subjectsAt(path).some((subject) => subject.id === record.id);
      return !record.old && names.some((name) => definitionId(path, name) === id) && isGone();
    });
    return found.length === 1 ? found[0] : undefined;
  }

  /** The newest first. */
  private versions(id: string): Lifted[] {
    return (this.byId.get(id) ?? []).toSorted(
      (a, b) => Number(a.old ?? 0) - Number(b.old ?? 0) || (b.edits ?? 0) - (a.edits ?? 0),
    );
  }

  private withHash(key: string | undefined): Lifted[] {
    if (!this.byHash) {
      this.byHash = groupBy(this.records, (record) => record.hash);
      for (const record of this.records) if (record.shape) append(this.byHash, record.shape, record);
    }
    return key ? (this.byHash.get(key) ?? []) : [];
  }

  private isInUse(record: Lifted): boolean {
    return this.subjectsAt(splitId(record.id).path).some((other) => other.id === record.id && describes(record, other));
  }

  /** The record of the same code under the ID that it had before a move or a rename. */
  private origin(subject: Subject, hasNoTwin: boolean): Lifted | undefined {
    const name = localName(subject.id);
    const isNamesake = (record: Lifted): boolean => localName(record.id) === name;
    const alike = [...this.withHash(subject.hash), ...this.withHash(subject.shape).filter(isNamesake)].filter(
      (record) => record.id.includes(":") === subject.id.includes(":"),
    );
    if (alike.length > 0) this.entangled.add(subject.path);
    const lastName = (text: string): string => (subject.entry ? text.slice(text.lastIndexOf(".") + 1) : text);
    const keptName = (record: Lifted): boolean => lastName(localName(record.id)) === lastName(name);
    let left = alike.filter((record) => (keptName(record) || (hasNoTwin && !subject.bare)) && !this.isInUse(record));
    const endsAlike = (levels: number) => (record: Lifted) =>
      splitId(record.id).path.endsWith(subject.path.split("/").slice(-levels).join("/"));
    for (const prefer of [keptName, isNamesake, endsAlike(1), endsAlike(2), endsAlike(3)]) {
      if (left.some(prefer)) left = left.filter(prefer);
    }
    return left.every((record) => record.id === left[0]?.id) ? left[0] : undefined;
  }
}
