import { CONSTRUCTOR, nameOfTerm, symbolKey, type TermId } from "../syntax/facts.ts";
import { argumentFor, type CallSite, calleesOf, callSite, constructorsOf } from "./calls.ts";
import { evaluate, open } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { descendsFrom, subclassesOf } from "./inheritance.ts";
import { ownMember } from "./members.ts";
import { takesCount } from "./overloads.ts";
import { overriddenBy, ownerOf } from "./overrides.ts";
import { ask, placeOf } from "./questions.ts";
import { publishedTerms } from "./scopes.ts";
import { summarise } from "./summarise.ts";
import { type DefinitionValue, gather, isClass, NOTHING, type Value } from "./values.ts";

/** What the repository's call sites pass for an untyped parameter. */
export function passedTo(callee: Def, index: number): Value[] {
  const { file, info } = callee;
  if (!file.rules.infersParameters) return NOTHING;
  const known = callee.passed?.[index];
  if (known) return known;
  if (!mayHaveCallers(callee)) return evaluate(file, info.parameters?.[index]?.initial);
  callee.passed ??= [];
  callee.passed[index] = ask(file.link, ["passed", placeOf(callee), index]);
  return callee.passed[index];
}

export function answerPassed(def: Def, index: number): Value[] {
  const passed = callsOf(def).map(({ 0: caller, 1: call }) => {
    def.file.link.steps = 0;
    const site = callSite(caller, call);
    const callee = mayPass(site, def, index) ? calleeAt(site, def) : undefined;
    return callee ? argumentFor(callee, site, index) : NOTHING;
  });
  return summarise([evaluate(def.file, def.info.parameters?.[index]?.initial), ...passed]);
}

/** Spares a question where its answer is plain. Only production code publishes calls, and it does not call tests. */
function mayHaveCallers(def: Def): boolean {
  const { link, rules, path } = def.file;
  if (link.workspace.roleOf(path) === "test") return false;
  if (link.census(rules, symbolKey.calls(def.info.name)) === "few") return true;
  const owner = ownerOf(def);
  return owner !== undefined && isConstructor(def, owner);
}

/** The callees that deserve an edge. Flow shows only some of the values, so where it shows several it proves none. */
export function provedCallees(site: CallSite): Value[] {
  const callees = calleesOf(site);
  const inferred = callees.filter((each): each is DefinitionValue => each.kind === "definition" && !!each.inferred);
  if (inferred.length === 0) return callees;
  const proven = callees.filter((each) => each.kind !== "definition" || !each.inferred);
  const name = nameOfTerm(site.file.facts.terms, site.callee) ?? "";
  if (site.file.rules.commonMembers?.has(name)) return proven;
  // A function that is handed a callback does not depend on it.
  const named = inferred.filter(({ def }) => def.info.kind === "class" || def.info.name === name);
  const roots = gather(named, (each) => [{ ...each, def: rootOf(each.def) }]);
  return roots.length === 1 ? [...proven, ...roots] : proven;
}

/** The method that all overrides of this one stem from. */
export function rootOf(def: Def): Def {
  const chain = new Set([def]);
  if (def.info.kind === "method") for (const each of chain) chain.add(overriddenBy(each)[0] ?? each);
  return [...chain].at(-1) ?? def;
}

/** A cheap test that spares resolving the callee. */
function mayPass(site: CallSite, { info }: Def, index: number): boolean {
  return site.count > index || site.keywords.includes(info.parameters?.[index]?.name ?? "?");
}

function isConstructor(def: Def, owner: Def): boolean {
  return ownMember(owner, CONSTRUCTOR)?.some((each) => each.kind === "definition" && each.def === def) ?? false;
}

/** The calls that may mean a function: for a constructor, those of its class and of the subclasses of that. */
function callsOf(def: Def): [LinkerFile, TermId][] {
  const { file, info } = def;
  const named = (name: string): [LinkerFile, TermId][] => publishedTerms(file, symbolKey.calls(name));
  const owner = ownerOf(def);
  if (!owner || !isConstructor(def, owner)) return named(info.name);
  const subclasses = subclassesOf(owner);
  const key = symbolKey.calls(info.name);
  // A subclass's constructor calls this one by its own name, which is too common to follow everywhere.
  const homes = [...new Set(subclasses.map((subclass) => subclass.file))];
  const chained = homes.flatMap((home) => home.published(key).map((call): [LinkerFile, TermId] => [home, call]));
  const plain = subclasses
    .filter((subclass) => !ownMember(subclass, CONSTRUCTOR))
    .map((subclass) => subclass.info.name);
  return [...[...new Set([owner.info.name, ...plain])].flatMap(named), ...chained];
}

/** How a site calls a function, if it can: by name, through a method that it overrides, or on an unknown receiver. */
function calleeAt(site: CallSite, def: Def): DefinitionValue | undefined {
  const callees = gather(calleesOf(site), (callee) => (isClass(callee) ? constructorsOf(callee) : [callee]));
  const definitions = callees.filter((each) => each.kind === "definition");
  const exact = definitions.find((each) => each.def === def);
  const owner = def.info.kind === "method" ? ownerOf(def) : undefined;
  if (exact || !owner || isConstructor(def, owner)) return exact;

  const callee: DefinitionValue = { kind: "definition", def };
  const { terms } = site.file.facts;
  if (terms.op(site.callee) !== "member" || !takesCount(callee, site)) return undefined;
  const receivers = open(evaluate(site.file, terms.operand(site.callee)));
  const mayBeOwner = (receiver: Value): boolean => receiver.kind === "instance" && descendsFrom(owner, receiver.def);
  const isUnknown = receivers.length === 0 && !site.file.rules.commonMembers?.has(def.info.name);
  return isUnknown || receivers.some(mayBeOwner) ? callee : undefined;
}
