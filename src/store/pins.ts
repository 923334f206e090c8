import { compare } from "../graph/collections.ts";
import { RpgraphError } from "../graph/errors.ts";
import { hasConflictMarkers, readMergeable, writeMergeable } from "../workspace/mergeable.ts";
import { readCommittedAsIs } from "../workspace/write.ts";

const VERSION = 1;

/** By the name of a set: its members, each with the digest by which a rename is recognised. */
export type Pin = Map<string, Map<string, string | undefined>>;

export interface LoggedChange {
  set: string;
  id: string;
  change: "added" | "removed" | "renamed";
  /** The ID before a rename. */
  was?: string;
  /** The edge responsible, where it was found. */
  edge?: { from: string; to: string; kind: string };
}

/** One move of the pin. Moves made on different branches can share a number. */
export interface LogRow {
  move: number;
  date: string;
  reason: string;
  /** The sets that are pinned from here on. */
  sets: string[];
  changes: LoggedChange[];
  /** The kinds of file that were read, beyond those of the first version. */
  reads?: readonly string[];
}

type Row = Record<string, unknown>;

const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

function isChange(value: Row | null): boolean {
  const known = value?.change === "renamed" ? isText(value.was) : /^(added|removed)$/.test(String(value?.change));
  return known && isText(value?.set) && isText(value?.id);
}

const isPinRow = (row: Row): boolean => isText(row.set) && (row.id === undefined || isText(row.id));

function isLogRow({ move, reason, sets, changes, reads = [] }: Row): boolean {
  const hasSets = [sets, reads].every((list) => Array.isArray(list) && list.every(isText));
  return Number.isInteger(move) && isText(reason) && hasSets && Array.isArray(changes) && changes.every(isChange);
}

/** A pin and its log in `.rpgraph/`: JSON Lines, one member or move to a line, so that branches merge by line. */
export class PinFiles {
  private readonly root: string;
  readonly pinName: string;
  readonly logName: string;

  constructor(root: string, name: string) {
    this.root = root;
    this.pinName = `${name}-pin.jsonl`;
    this.logName = `${name}-log.jsonl`;
  }

  /** A merge that keeps both sides brings back members that one branch removed. The log knows, and they are left out. */
  pin(): Pin | undefined {
    const rows = this.read<{ set: string; id?: string; shape?: string }>(this.pinName, "pin", isPinRow);
    if (!rows) return undefined;
    const pin: Pin = new Map();
    for (const { set, id, shape } of rows) {
      const members = pin.get(set) ?? new Map();
      pin.set(set, id === undefined ? members : members.set(id, shape));
    }
    const log = this.log();
    const logged = replay(log);
    for (const { set, id, change, was = id } of log.flatMap(({ changes }) => changes)) {
      if (change !== "added" && !logged.get(set)?.has(was)) pin.get(set)?.delete(was);
    }
    return pin;
  }

  /** In the order of the moves. */
  log(): LogRow[] {
    return (this.read<LogRow>(this.logName, "log", isLogRow) ?? []).sort((a, b) => a.move - b.move);
  }

  /** The log is written first: if the pin then is not, the next move writes it from the log. */
  save(pin: Pin, row: LogRow | undefined): void {
    this.writeLog(row);
    this.writePin(pin);
  }

  /** Writes both files again as they are read, without conflict markers or lines that a merge brought back. */
  mend(): void {
    const pin = this.pin();
    this.writeLog(undefined);
    if (pin) this.writePin(pin);
  }

  private writeLog(row: LogRow | undefined): void {
    if (!row && !hasConflictMarkers(readCommittedAsIs(this.root, this.logName) ?? "")) return;
    const before = readMergeable(this.root, this.logName)?.split("\n").filter(Boolean) ?? [];
    this.write(this.logName, [...new Set([header("log"), ...before]), ...(row ? [JSON.stringify(row)] : [])]);
  }

  private writePin(pin: Pin): void {
    const byKey = <T>(map: Map<string, T>): [string, T][] => [...map].sort(([a], [b]) => compare(a, b));
    const rows = byKey(pin).flatMap(([set, members]) => [
      { set },
      ...byKey(members).map(([id, shape]) => ({ set, id, shape })),
    ]);
    this.write(this.pinName, [header("pin"), ...rows.map((each) => JSON.stringify(each))]);
  }

  private write(name: string, lines: string[]): void {
    writeMergeable(this.root, name, `${lines.join("\n")}\n`);
  }

  private read<T>(name: string, kind: string, isValid: (row: Row) => boolean): T[] | undefined {
    const lines = readMergeable(this.root, name)?.split("\n");
    return lines?.flatMap((line, index) => {
      if (line.trim() === "") return [];
      const row = parsed(line);
      if (row.format === `rpgraph-reach-${kind}` && row.version === VERSION) return [];
      if (typeof row.version === "number" && row.version > VERSION) {
        const message = `.rpgraph/${name} has version ${row.version}, and this rpgraph reads version ${VERSION}.`;
        throw new RpgraphError("bad_pin", `${message} Upgrade rpgraph.`);
      }
      if (isValid(row)) return [row as T];
      const message = `Line ${index + 1} of .rpgraph/${name} is not a row of a reach ${kind}.`;
      throw new RpgraphError("bad_pin", `${message} Correct it, or restore the file from version control.`);
    });
  }
}

function header(kind: string): string {
  return JSON.stringify({ format: `rpgraph-reach-${kind}`, version: VERSION });
}

function parsed(line: string): Row {
  try {
    return Object(JSON.parse(line));
  } catch {
    return {};
  }
}

/** The members of each set after all the moves. */
export function replay(log: LogRow[]): Map<string, Set<string>> {
  let sets = new Map<string, Set<string>>();
  for (const row of log) {
    sets = new Map(row.sets.map((name) => [name, sets.get(name) ?? new Set()]));
    for (const { set, id, change, was } of row.changes) {
      if (change !== "added") sets.get(set)?.delete(was ?? id);
      if (change !== "removed") sets.get(set)?.add(id);
    }
  }
  return sets;
}
