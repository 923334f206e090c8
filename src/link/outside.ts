// Links across repositories that are indexed apart. The importer follows what lies outside it by name, as far as
// `acme.connect().send`, and the repository that offers the package works out what such a name stands for.
import { ensure } from "../graph/collections.ts";
import { definitionId, fileId } from "../graph/ids.ts";
import type { DependencyKind } from "../graph/types.ts";
import type { TermId } from "../syntax/facts.ts";
import { calleesOf, resultOf } from "./calls.ts";
import { awaitedOf } from "./collections.ts";
import { evaluate, instanceOf, open, wholeOf } from "./evaluate.ts";
import { Link, type LinkerFile } from "./file.ts";
import { ancestorsOf, typesOf } from "./inheritance.ts";
import { describedCall, libraryType } from "./library.ts";
import { findMember, memberOf, selfIn } from "./members.ts";
import { moduleValue } from "./scopes.ts";
import { gather, NOTHING, type Value } from "./values.ts";
import type { Tracer, Workspace } from "./workspace.ts";

const CALL = "()";
const MAX_NAME = 200;

export interface OutsideUse {
  name: string;
  /** The ID of the user. */
  source: string;
  kind: DependencyKind;
  sites: number[];
}

type Outside = Extract<Value, { kind: "library" | "namespace" }>;

function outside(value: Value): Outside | undefined {
  if (value.kind === "library" || value.kind === "namespace") return value;
  if (value.kind !== "libraryMember") return undefined;
  return { kind: "library", file: value.receiver.file, name: `${value.receiver.name}.${value.name}` };
}

function extended(value: Value, step: string): Value[] {
  const known = outside(value);
  return known && known.name.length < MAX_NAME
    ? [{ kind: "library", file: known.file, name: known.name + step }]
    : NOTHING;
}

/** Where linking would give up on a library's value, this goes on with a longer name. */
export const TRACER: Tracer = {
  callResult: (site) =>
    gather(calleesOf(site), (callee) => {
      const isKnown = !outside(callee) || describedCall(callee) || (callee.kind === "library" && callee.free);
      return isKnown ? resultOf(callee, site) : extended(callee, CALL);
    }),
  memberOf: (value, name) => {
    if (value.kind === "libraryMember") return extended(value, `.${name}`);
    if ((value.kind !== "instance" && value.kind !== "super") || findMember(value, name)) return memberOf(value, name);
    // With two such bases, either may have it.
    const [base, ...others] = ancestorsOf(selfIn(value.def)).filter((each) => each.kind === "library");
    return base && others.length === 0 ? extended(base, `.${name}`) : NOTHING;
  },
};

/** A name that nothing binds may come from any package whose names the file takes in whole. */
function namesOf(value: Value, opened: (file: LinkerFile) => string[]): string[] {
  const known = outside(value);
  const head = value.kind === "libraryMember" ? value.receiver : value;
  if (!known || head.kind !== "library") return known ? [known.name] : [];
  if (!head.free && (!head.args || head.name.includes("."))) return [known.name];
  return libraryType(head) ? [] : opened(head.file).map((name) => `${name}.${known.name}`);
}

/** What a file uses of other repositories. The workspace has the `TRACER`. */
export function outsideUses(workspace: Workspace, path: string): OutsideUse[] {
  const file = new Link(workspace, path).file(path);
  if (!file) return [];
  const opens = new Map<LinkerFile, string[]>();
  const opened = (each: LinkerFile): string[] =>
    ensure(opens, each, () => {
      const values = each.facts.scopes.flatMap((scope) => scope.opens.flatMap((term) => evaluate(each, term)));
      return [...new Set(values.flatMap((value) => outside(value)?.name || []))];
    });
  const uses = new Map<string, OutsideUse>();
  for (const reference of file.facts.references) {
    file.link.steps = 0;
    const [kind, values] = usedBy(file, reference.kind, reference.term) ?? [];
    const source = reference.from < 0 ? fileId(path) : definitionId(path, file.def(reference.from).info.localId);
    for (const name of kind && values ? values.flatMap((value) => namesOf(value, opened)) : []) {
      // To use what a call gave is not to use the function again.
      if (!kind || name.endsWith(CALL)) continue;
      const { sites } = ensure(
        uses,
        `${source} ${kind} ${name}`,
        (): OutsideUse => ({ name, source, kind, sites: [] }),
      );
      if (!sites.includes(reference.line)) sites.push(reference.line);
    }
  }
  return [...uses.values()];
}

function usedBy(file: LinkerFile, kind: string, term: TermId): [DependencyKind, Value[]] | undefined {
  const [, , first, second] = file.facts.terms.at(term);
  if (kind === "call") return ["invokes", open(evaluate(file, first))];
  if (kind === "inherit") return ["inherits", typesOf(file, second)];
  // A parameter of a library's type is a value of that type, and no use of it.
  const named = (value: Value): boolean => value.kind !== "library" || !value.args;
  return kind === "use" ? ["references", evaluate(file, term).filter(named)] : undefined;
}

/** The IDs that an importer's name stands for. `inside` is any source file of the package. */
export function offeredAs(workspace: Workspace, inside: string, manifest: string, name: string): string[] {
  const file = new Link(workspace, inside).file(inside);
  if (!file) return [];
  // Nothing in a name says where its module ends and its members begin.
  const ends = [...[...name.matchAll(/[.(]/g)].map(({ index }) => index), name.length];
  const starts = ends.flatMap((end): [Value[], string][] => {
    const module = file.rules.resolve(name.slice(0, end), manifest, file.link.project);
    return module ? [[moduleValue(file, module), name.slice(end)]] : [];
  });
  for (const [start, rest] of starts.length > 0
    ? starts
    : [[[{ kind: "namespace", file, name: "" }], `.${name}`] as [Value[], string]]) {
    const found = (rest.match(/\(\)|\.[^.(]+/g) ?? []).reduce(follow, start);
    const ids = [...found, ...gather(found, wholeOf)].flatMap((value) =>
      value.kind === "definition" ? definitionId(value.def.file.path, value.def.info.localId) : [],
    );
    if (ids.length > 0) return [...new Set(ids)];
  }
  return [];
}

function follow(values: Value[], step: string): Value[] {
  if (step === CALL) {
    const results = gather(gather(open(values), wholeOf), (callee) => resultOf(callee));
    return gather(open(results), awaitedOf);
  }
  const name = step.slice(1);
  // The importer cannot tell a class from a value of that type.
  const member = (value: Value): Value[] =>
    findMember(value, name) ??
    gather(value.kind === "definition" ? instanceOf(value, []) : [value], (each) => memberOf(each, name));
  return gather(open(values), member);
}
