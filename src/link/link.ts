import { ensure } from "../graph/collections.ts";
import { definitionId, fileId } from "../graph/ids.ts";
import type { Basis, DependencyKind } from "../graph/types.ts";
import { nameOfTerm, type Reference, type TermId, WHOLE } from "../syntax/facts.ts";
import { callSite, namedBy } from "./calls.ts";
import { ANY_CLONE } from "./clones.ts";
import { evaluate, open } from "./evaluate.ts";
import { type Def, Link, type LinkerFile } from "./file.ts";
import { provedCallees } from "./flow.ts";
import { bodyOf } from "./includes.ts";
import { typesOf } from "./inheritance.ts";
import { ownMember } from "./members.ts";
import { interfacesOf, methodsAmong, overriddenBy, ownerOf } from "./overrides.ts";
import { type Relations, relationsOf } from "./relations.ts";
import { withResources } from "./resources.ts";
import type { LinkedRouting } from "./routing/types.ts";
import { type UntracedCall, untracedCall } from "./untraced.ts";
import { isCallable, isField, isFunction, type Value } from "./values.ts";
import { definitionsOf, hasType, linkRouting } from "./wiring.ts";
import type { Workspace } from "./workspace.ts";

/** A file, or with `localId` one of its definitions. */
export interface End {
  path: string;
  localId?: string;
  /** The definition's index in its file. */
  index?: number;
}

export interface LinkedEdge {
  from: End;
  to: End;
  kind: DependencyKind;
  basis: Basis;
  sites: number[];
}

/** A use of a name whose target could not be proved. `from` is a definition's index, or -1 for the file. */
export interface Unresolved {
  from: number;
  name: string;
  line: number;
  call: boolean;
}

export interface Linked {
  edges: LinkedEdge[];
  unresolved: Unresolved[];
  /** How many calls were tied to the repository. Calls into libraries count neither here nor as unresolved. */
  resolvedCalls: number;
  /** The hashes of all that was asked of other files. */
  lookups: Int32Array;
  routing: LinkedRouting | undefined;
  relations: Relations;
  /** `from` is as for an unresolved use. */
  untraced: (UntracedCall & { from: number })[];
}

/** Finds the dependency edges that one file gives evidence for. */
export function linkFile(workspace: Workspace, path: string): Linked {
  const link = new Link(workspace, path);
  const file = link.file(path);
  if (!file) throw new Error(`${path} has no facts`);
  const out = new Output(file);
  linkReferences(out, file.facts.references);
  for (const [index, { kind, neverOverrides, body }] of file.facts.definitions.entries()) {
    link.steps = 0;
    if (kind === "method" && !neverOverrides) linkOverrides(out, file.def(index));
    if (body !== undefined) out.edge(bodyOf(file.def(index)), file.def(index), "references", "import");
  }
  for (const { from, line, kind, source, to, type } of file.facts.wiring?.edges ?? []) {
    if (type && !hasType(file, type.of, type.matches)) continue;
    const starts = source === undefined ? [from < 0 ? file : file.def(from)] : definitionsOf(file, source);
    const site = source === undefined ? line : undefined;
    for (const start of starts)
      for (const def of definitionsOf(file, to)) out.edge(start, def, kind, "framework", site);
  }
  const routing = linkRouting(file, (references) => {
    const inline = new Output(file);
    linkReferences(inline, references);
    const used = inline.edges.filter(({ kind }) => kind === "invokes" || kind === "references");
    return used.map(({ to, kind, sites }) => ({
      id: to.localId ? definitionId(to.path, to.localId) : fileId(to.path),
      kind,
      sites,
    }));
  });
  const { unresolved, resolvedCalls } = out;
  if (link.isInDoubt) unresolved.push({ from: -1, name: ANY_CLONE, line: 1, call: false });
  const edges = withResources(file, out.edges);
  const relations = relationsOf(file, (from, name) => out.isTraced(from, name));
  const untraced = out.untraced.filter(({ from, name }) => !out.isTraced(from, name));
  return { edges, unresolved, resolvedCalls, routing, relations, untraced, lookups: link.recorded() };
}

function linkReferences(out: Output, references: Reference[]): void {
  const { file } = out;
  for (const { kind, from, term, line } of references) {
    file.link.steps = 0;
    const source = from < 0 ? file : file.def(from);
    if (kind === "call") linkCall(out, source, term, line);
    else if (kind === "use") linkUse(out, source, term, line);
    else if (kind === "import") linkImport(out, term, line);
    else if (kind === "inherit") linkBase(out, term, line);
  }
}

class Output {
  readonly file: LinkerFile;
  readonly edges: LinkedEdge[] = [];
  readonly unresolved: Unresolved[] = [];
  readonly untraced: Linked["untraced"] = [];
  resolvedCalls = 0;
  /** By the index of a definition, or -1: the names that it has an edge to or an unresolved use of. */
  private readonly traced = new Map<number, Set<string>>();
  private readonly byEnds = new Map<Def | LinkerFile, Map<Def | LinkerFile, LinkedEdge[]>>();

  constructor(file: LinkerFile) {
    this.file = file;
  }

  edge(from: Def | LinkerFile, to: Def | LinkerFile, kind: DependencyKind, basis: Basis, line?: number): void {
    if (from === to && kind !== "invokes") return;
    const between = ensure(
      ensure(this.byEnds, from, () => new Map()),
      to,
      (): LinkedEdge[] => [],
    );
    let edge: LinkedEdge | undefined = between.find((each: LinkedEdge) => each.kind === kind);
    if (!edge) {
      edge = { from: endOf(from), to: endOf(to), kind, basis, sites: [] };
      between.push(edge);
      this.edges.push(edge);
      if ("info" in to && (from === this.file || ("info" in from && from.file === this.file)))
        this.trace(from, to.info.name);
    }
    if (edge.basis === "flow") edge.basis = basis;
    if (line === undefined) return;
    // Lines come nearly in order, so the place of one is near the end.
    const { sites } = edge;
    let place = sites.length;
    while (place > 0 && (sites[place - 1] as number) >= line) place--;
    if (place === sites.length) sites.push(line);
    else if (sites[place] !== line) sites.splice(place, 0, line);
  }

  miss(from: Def | LinkerFile, term: TermId, line: number, call: boolean): void {
    const name = nameOfTerm(this.file.facts.terms, term);
    if (!name) return;
    this.unresolved.push({ from: indexOf(from), name, line, call });
    this.trace(from, name);
  }

  isTraced(from: number, name: string): boolean {
    return this.traced.get(from)?.has(name) === true;
  }

  private trace(from: Def | LinkerFile, name: string): void {
    ensure(this.traced, indexOf(from), () => new Set()).add(name);
  }
}

const indexOf = (end: Def | LinkerFile): number => ("info" in end ? end.index : -1);

function endOf(end: Def | LinkerFile): End {
  return "info" in end ? { path: end.file.path, localId: end.info.localId, index: end.index } : { path: end.path };
}

function basisOf(from: LinkerFile, value: Value): Basis {
  if (value.kind !== "definition" && value.kind !== "instance") return "import";
  if (value.inferred) return "flow";
  if (value.kind === "definition" && value.receiver) return "type";
  return value.def.file === from ? "scope" : "import";
}

/** Nothing is known of the target, or it is a name that the language lets be defined anywhere. */
function isUnknown(file: LinkerFile, values: Value[]): boolean {
  return values.every((value) => value.kind === "library" && value.free && file.rules.openNames);
}

function linkCall(out: Output, from: Def | LinkerFile, term: TermId, line: number): void {
  const { file } = out;
  const site = callSite(file, term);
  const callees = provedCallees(site);
  const targets = callees.filter((each) => each.kind === "definition");
  for (const target of targets) out.edge(from, bodyOf(target.def), "invokes", basisOf(file, target), line);
  // A file that is a component exports its own scope as its whole, and rendering it runs the file.
  const files = callees.flatMap((each) => (each.kind === "scope" && each.index === 0 ? [each.file] : []));
  for (const each of files) out.edge(from, each, "invokes", "import", line);
  // A variable that is called stands in for the function that it holds, unless that function is known.
  let viaVariable = false;
  for (const named of namedBy(site)) {
    if (named.kind !== "definition" || isCallable(named.def) || named.def.info.kind === "class") continue;
    const kind = targets.length > 0 || named.def.info.property ? "references" : "invokes";
    out.edge(from, bodyOf(named.def), kind, basisOf(file, named), line);
    viaVariable = true;
  }
  if (targets.length + files.length > 0 || viaVariable) out.resolvedCalls++;
  else if (isUnknown(file, callees)) out.miss(from, term, line, true);
  else {
    const untraced = untracedCall(file, site.callee, line);
    if (untraced) out.untraced.push({ ...untraced, from: indexOf(from) });
  }
}

function linkUse(out: Output, from: Def | LinkerFile, term: TermId, line: number): void {
  const { file } = out;
  const values = evaluate(file, term);
  const meansField = file.rules.overloads && values.some(isField);
  // To use a module that exports one thing is to use that thing.
  const only = values[0];
  const whole = only?.kind === "scope" ? evaluate(only.file, only.file.binding(only.index, WHOLE)) : undefined;
  for (const value of whole?.length ? [...values, ...whole] : values) {
    if (meansField && isFunction(value)) continue;
    if (value.kind === "definition") out.edge(from, bodyOf(value.def), "references", basisOf(file, value), line);
  }
  const op = file.facts.terms.op(term);
  // A field of a known receiver may hold something unknown, but it is no method of another class.
  const unknownReceiver = op === "member" && isUnknown(file, open(evaluate(file, file.facts.terms.operand(term))));
  if (unknownReceiver || (op === "name" && values.length > 0 && isUnknown(file, values)))
    out.miss(from, term, line, false);
}

/** `from a import b` imports the file of `b` only where `b` is a module, or `a` is a namespace with no file. */
function linkImport(out: Output, term: TermId, line: number): void {
  const { file } = out;
  const [op, , parent] = file.facts.terms.at(term);
  const files = (values: Value[]): LinkerFile[] =>
    values.flatMap((value) => (value.kind === "scope" ? [value.file] : []));
  const values = evaluate(file, term);
  let targets = files(values);
  if (targets.length === 0 && op === "member") targets = files(evaluate(file, parent));
  if (targets.length === 0) targets = values.flatMap((value) => (value.kind === "definition" ? [value.def.file] : []));
  for (const target of targets) out.edge(file, target, "imports", "import", line);
}

function linkBase(out: Output, term: TermId, line: number): void {
  const { file } = out;
  const [, , type, base] = file.facts.terms.at(term);
  const bases = typesOf(file, base).filter((each) => each.kind === "instance");
  // The edges that say `inherits` lead past a type alias, to what it stands for.
  const [op, , named] = file.facts.terms.at(base ?? 0);
  const aliases = evaluate(file, op === "instance" ? named : base).filter((each) => each.kind === "definition");
  for (const subclass of typesOf(file, type).filter((each) => each.kind === "instance")) {
    for (const each of bases) out.edge(subclass.def, each.def, "inherits", basisOf(file, each), line);
    for (const alias of aliases) {
      if (alias.def.info.alias) out.edge(subclass.def, alias.def, "references", basisOf(file, alias), line);
    }
  }
}

function linkOverrides(out: Output, method: Def): void {
  for (const overridden of overriddenBy(method)) out.edge(method, bodyOf(overridden), "overrides", "type");
  const owner = out.file.rules.structural ? ownerOf(method) : undefined;
  if (!owner || owner.info.structural) return;
  for (const required of interfacesOf(method, owner)) {
    out.edge(owner, required, "inherits", "type");
    for (const each of methodsAmong(ownMember(required, method.info.name))) out.edge(method, each, "overrides", "type");
  }
}
