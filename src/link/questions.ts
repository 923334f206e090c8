import { at } from "../graph/collections.ts";
import { answerAssigned, answerProvided } from "./attributes.ts";
import { type Def, Link, TOP_LEVEL } from "./file.ts";
import { answerPassed } from "./flow.ts";
import { lookup } from "./lookups.ts";
import { NOTHING, type Value } from "./values.ts";
import type { Workspace } from "./workspace.ts";

/** A definition, in words that outlast edits to its file. */
export type Place = [path: string, localId: string];

/** A question about the whole repository. It says all that its answer depends on. */
export type Question =
  | ["passed", callee: Place, parameter: number]
  | ["provided", base: Place, member: string]
  | ["assigned", owner: Place | null, attribute: string, family: string, seenFrom: string];

/** A value without the units and definitions of the link that found it. */
type Portable =
  | { kind: "definition" | "instance"; place: Place; args: Portable[][]; receiver?: Portable }
  | { kind: "scope"; path: string; key: string }
  | { kind: "library"; path: string; name: string; args: Portable[][] };

export interface Answer {
  values: string;
  lookups: Int32Array;
}

/** Keeps answers between updates. Keys and values are JSON. */
export interface AnswerStore {
  get(key: string): string | undefined;
  put(key: string, level: number, values: string, lookups: Int32Array): void;
  remove(key: string): void;
  /** The keys of one level's answers that made any of these lookups. */
  askers(level: number, changed: ReadonlySet<number>): string[];
}

const MAX_NESTING = 3;

export const placeOf = ({ file, info }: Def): Place => [file.path, info.localId];

/**
 * Answers a question once for all the files that ask it. It is worked out in a link of its own, one level down, so the
 * answer cannot depend on who asked first, and questions that lead to each other end.
 */
export function ask(asker: Link, question: Question): Value[] {
  if (asker.level === 0) return NOTHING;
  const level = asker.level - 1;
  const key = JSON.stringify([level, question]);
  const known = asker.answers.get(key);
  if (known) return known;
  asker.lookups.add(lookup.answer(key));
  const text = answerTo(asker.workspace, key, level, question);
  const values = text === "[]" ? NOTHING : unpack(JSON.parse(text), asker);
  asker.answers.set(key, values);
  return values;
}

function answerTo(workspace: Workspace, key: string, level: number, question: Question): string {
  const { answers, revised, sources } = workspace;
  const known = answers.get(key);
  if (known) return known;
  let text = sources.answers?.get(key);
  if (text === undefined) {
    const { values, lookups } = revised.get(key) ?? workOut(workspace, level, question);
    sources.answers?.put(key, level, values, lookups);
    text = values;
  }
  answers.set(key, text);
  return text;
}

/** Works out again each stored answer whose lookups have changed. Only one that comes out differently joins `changed`. */
export function reviseAnswers(workspace: Workspace, store: AnswerStore, changed: Set<number>): void {
  for (let level = 0; level < TOP_LEVEL; level++) {
    for (const key of store.askers(level, changed)) {
      const fresh = workOut(workspace, level, JSON.parse(key)[1]);
      if (fresh.values === store.get(key)) store.put(key, level, fresh.values, fresh.lookups);
      else {
        // Whoever still wants it will ask again.
        store.remove(key);
        workspace.revised.set(key, fresh);
        changed.add(lookup.answer(key));
      }
    }
  }
}

function workOut(workspace: Workspace, level: number, question: Question): Answer {
  const link = new Link(workspace, question[0] === "assigned" ? question[4] : question[1][0], level);
  const found = answer(link, question);
  return { values: found.length === 0 ? "[]" : JSON.stringify(pack(found, 0)), lookups: link.recorded() };
}

function answer(link: Link, question: Question): Value[] {
  const def = question[1] ? defAt(link, question[1]) : undefined;
  if (question[0] === "assigned") {
    const rules = [...link.workspace.sources.rules.values()].find(({ family }) => family === question[3]);
    return rules && (def || !question[1]) ? answerAssigned({ link, rules }, question[2], def) : NOTHING;
  }
  if (!def) return NOTHING;
  return question[0] === "passed" ? answerPassed(def, question[2]) : answerProvided(def, question[2]);
}

function defAt(link: Link, { 0: path, 1: localId }: Place): Def | undefined {
  return link.file(path)?.defNamed(localId);
}

function pack(values: Value[], depth: number): Portable[] {
  if (depth > MAX_NESTING) return [];
  const inner = (args: Value[][]): Portable[][] => args.map((each) => pack(each, depth + 1));
  return values.flatMap((value): Portable[] => {
    if (value.kind === "scope") {
      return [{ kind: "scope", path: value.file.path, key: at(value.file.facts.scopes, value.index).key }];
    }
    if (value.kind === "library" && value.args) {
      return [{ kind: "library", path: value.file.path, name: value.name, args: inner(value.args) }];
    }
    if (value.kind !== "instance" && value.kind !== "definition") return [];
    const place = placeOf(value.def);
    if (value.kind === "instance") return [{ kind: "instance", place, args: inner(value.args) }];
    return [{ kind: "definition", place, args: [], receiver: value.receiver && pack([value.receiver], depth + 1)[0] }];
  });
}

function unpack(values: Portable[], link: Link): Value[] {
  return values.flatMap((value): Value[] => {
    if (value.kind === "scope") {
      const file = link.file(value.path);
      const index = file?.facts.scopes.findIndex(({ key }) => key === value.key) ?? -1;
      return file && index >= 0 ? [{ kind: "scope", file, index }] : NOTHING;
    }
    const args = value.args.map((each) => unpack(each, link));
    if (value.kind === "library") {
      const file = link.file(value.path);
      return file ? [{ kind: "library", file, name: value.name, args }] : NOTHING;
    }
    const def = defAt(link, value.place);
    if (!def) return NOTHING;
    if (value.kind === "instance") return [{ kind: "instance", def, args, inferred: true }];
    return [{ kind: "definition", def, receiver: value.receiver && unpack([value.receiver], link)[0], inferred: true }];
  });
}
