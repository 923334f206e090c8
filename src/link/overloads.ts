import { at } from "../graph/collections.ts";
import { CONSTANT, type Parameter, TRAILING } from "../syntax/facts.ts";
import type { LibraryType } from "../syntax/rules.ts";
import { type CallSite, constructorsOf, receiverShift } from "./calls.ts";
import { evaluate, open } from "./evaluate.ts";
import type { Def } from "./file.ts";
import { ancestorsOf } from "./inheritance.ts";
import { libraryType } from "./library.ts";
import { isPartOf, selfIn } from "./members.ts";
import { type DefinitionValue, isCallable, NOTHING, simpleName, type Value } from "./values.ts";

const EXACT = 100;
export const UNSURE = 10;
export const UNLIKELY = 1;
const IMPOSSIBLE = -EXACT * 100;

/** Narrows the functions of one name to those that a site can mean. If that stays unclear, to none. */
export function chooseOverloads(candidates: Value[], site: CallSite): Value[] {
  if (candidates.length < 2 && !site.file.rules.overloads) return candidates;
  const functions = candidates.filter(
    (each): each is DefinitionValue => each.kind === "definition" && isCallable(each.def),
  );
  if (functions.length < (site.file.rules.overloads ? 1 : 2)) return candidates;
  const others = candidates.filter((each) => !(functions as Value[]).includes(each));
  if (!site.file.rules.overloads) {
    const bodies = functions.filter(({ def }) => !def.info.declaration);
    return [...(bodies.length > 0 ? bodies : functions.slice(0, 1)), ...others];
  }
  const fitting = functions.filter((each) => takesCount(each, site));
  if (fitting.length < 2) return fitting.length > 0 ? fitting : others;
  if (site.file.rules.converts && fitting.every(({ def }) => def.info.shape === fitting[0]?.def.info.shape)) {
    const picked = pick(fitting, site);
    return fitting.filter((each) => each === picked || isVariant(each.def, picked.def));
  }
  const matches = fitting.map((each) => matchOf(each, site));
  const winner = matches.reduce((a, b) => (b.score > a.score ? b : a));
  if (winner.score < IMPOSSIBLE / 2 || matches.some((other) => isGuess(winner, other))) return NOTHING;
  const best = fitting.filter((_, i) => matches[i]?.score === winner.score);
  // What is left must be one function: as declared and as defined, or as overridden and as inherited.
  const first = at(best, 0);
  if (!best.every(({ def }) => sameParameters(def, first.def))) return NOTHING;
  const nearest = best.filter(({ holder }) => holder?.def === first.holder?.def);
  if (nearest.some(({ def }) => genericPositions(def) !== genericPositions(first.def))) return NOTHING;
  if (nearest.some(({ def }) => def.info.shape && first.def.info.shape && def.info.shape !== first.def.info.shape))
    return NOTHING;
  return [pick(nearest, site)];
}

/** Of functions that take the same, the nearest one for this kind of receiver, with a body if possible. */
function pick(alike: DefinitionValue[], site: CallSite): DefinitionValue {
  const nearest = alike.filter(({ holder }) => holder?.def === alike[0]?.holder?.def);
  const suited = nearest.filter(({ def }) => Boolean(def.info.constant) === site.keywords.includes(CONSTANT));
  const choices = suited.length > 0 ? suited : nearest;
  return choices.find(({ def }) => !def.info.declaration) ?? at(choices, 0);
}

/** What cannot be overloaded, and is defined twice in one file, is so for different builds. */
const isVariant = (a: Def, b: Def): boolean =>
  a.file === b.file && !a.info.shape && !a.info.declaration && !b.info.declaration;

/** How well an argument fits once it is converted, which is worse than any fit without that. */
function convertedFit(passed: Value, declared: Value): number {
  const fit = fitOf(passed, declared);
  if (fit > IMPOSSIBLE || declared.kind !== "instance") return fit;
  const converts = constructorsOf({ kind: "definition", def: declared.def }).some(({ def }) => {
    const [first, second] = def.info.parameters ?? [];
    const takesOne = first !== undefined && (!second || second.optional);
    return takesOne && evaluate(def.file, first.type).some((type) => fitOf(passed, type) >= UNSURE);
  });
  return converts ? UNSURE / 2 : fit;
}

function genericPositions({ file, info }: Def): string {
  return String(info.parameters?.map(({ type }) => evaluate(file, type)[0]?.kind === "generic"));
}

export function takesCount(callee: DefinitionValue, site: CallSite): boolean {
  const { parameters } = callee.def.info;
  if (!parameters) return true;
  const isTaken = (name: string): boolean => parameters.some((each) => each.name === name || each.keywords);
  if (site.keywords.some((name) => /^\w/.test(name) && !isTaken(name))) return false;
  const count = site.count - receiverShift(callee, site);
  if (site.keywords.includes("*")) return true;
  if (parameters.some((each) => each.byName) && !takesNames(parameters, site)) return false;
  const required = parameters.filter((each) => !each.optional && !each.rest).length;
  return count >= required && (count <= parameters.length || parameters.some((each) => each.rest));
}

/** Whether a site names each parameter that must be named, and gives no more without a name than can be. */
function takesNames(parameters: Parameter[], { count, keywords }: CallSite): boolean {
  const missing = parameters.filter(
    (each) => each.byName && !each.optional && !each.rest && !keywords.includes(each.name),
  );
  const unnamed = count - keywords.filter(Boolean).length;
  const hasRoom = unnamed <= parameters.filter((each) => !each.byName).length || parameters.some((each) => each.rest);
  return hasRoom && missing.length <= Number(keywords.includes(TRAILING));
}

interface Match {
  score: number;
  /** For each argument, the type of its parameter and how well it fits. */
  args: { declared: Value | undefined; fit: number }[];
}

/** The arguments fit both alike, and one of unproved type might rule the winner out. */
function isGuess(winner: Match, other: Match): boolean {
  if (winner.args.some((each, i) => each.fit !== other.args[i]?.fit)) return false;
  return winner.args.some(({ declared, fit }, i) => {
    const rival = other.args[i]?.declared;
    if (fit > UNSURE || !declared || !rival || declared.kind === "generic" || isTop(declared)) return false;
    return !sameType(declared, rival) && !(declared.kind === "lambda" && rival.kind === "lambda");
  });
}

function matchOf(callee: DefinitionValue, site: CallSite): Match {
  const args: Match["args"] = [];
  const { file, info } = callee.def;
  const parameters = info.parameters ?? [];
  // A function with a fixed number of parameters wins a tie.
  let score = parameters.some((each) => each.rest) ? -0.5 : 0;
  // So does one that needs fewer defaults, and a member wins over an extension, as does one on a nearer type.
  if (parameters.length > site.count) score -= 0.25 + (parameters.length - site.count) / 1000;
  const extended = callee.holder ? undefined : evaluate(file, info.owner)[0];
  if (extended && callee.receiver) score += fitOf(callee.receiver, extended) / (EXACT * 10) - 0.2;
  for (let i = receiverShift(callee, site); i < site.count; i++) {
    let passed = open(site.argument(i));
    const trails = i === site.count - 1 && passed[0]?.kind === "lambda";
    const parameter =
      parameters.find((each) => each.name === site.keywords[i]) ??
      parameterAt(parameters, i - receiverShift(callee, site), trails);
    const declared = evaluate(file, parameter?.type);
    // An array may be passed whole for any number of arguments.
    if (parameter?.rest)
      passed = passed.flatMap((each) =>
        each.kind === "library" && each.name === "Array" ? open(each.args?.[0] ?? NOTHING) : [each],
      );
    const fit = Math.max(
      passed.length && declared.length ? -Infinity : UNSURE,
      ...passed.flatMap((a) => declared.map((d) => (site.file.rules.converts ? convertedFit : fitOf)(a, d))),
    );
    score += fit;
    args.push({ declared: declared[0], fit });
  }
  return { score, args };
}

/** The parameter that takes an argument. A callback that `trails` the others skips the optional parameters. */
export function parameterAt(parameters: Parameter[], position: number, trails: boolean): Parameter | undefined {
  const own = parameters.slice(0, position + 1).find((each) => each.rest) ?? parameters[position];
  return !own || (trails && (own.optional || own.rest)) ? parameters.at(-1) : own;
}

const described = (value: Value): LibraryType | undefined =>
  value.kind === "library" ? libraryType(value) : undefined;

export const isTop = (value: Value): boolean => described(value)?.top === true;

/** How well an argument fits a parameter. A nearer ancestor fits better. */
export function fitOf(passed: Value, declared: Value): number {
  if (declared.kind === "generic") {
    const bounds = evaluate(declared.file, declared.bound).filter((bound) => bound.kind === "instance");
    return bounds.some((bound) => fitOf(passed, bound) === IMPOSSIBLE) ? IMPOSSIBLE : UNSURE;
  }
  const [ours, theirs] = [described(passed), described(declared)];
  if (ours?.bottom) return theirs?.top ? UNLIKELY : UNSURE;
  if (passed.kind === "lambda") return declared.kind === "lambda" ? EXACT : theirs?.final ? IMPOSSIBLE : UNSURE;
  // A class or function that is passed by name may be an object, or convert to a function type.
  if (passed.kind === "definition")
    return declared.kind === "lambda" || sameType(selfIn(passed.def), declared) ? EXACT : UNLIKELY;
  const ancestors = passed.kind === "instance" ? ancestorsOf(passed) : [passed];
  const distance = ancestors.findIndex((each) => sameType(each, declared));
  if (distance >= 0) return EXACT - distance;
  if (theirs?.top) return UNLIKELY;
  if (passed.kind !== "instance" && (passed.kind !== "library" || !passed.args)) return UNLIKELY;
  // Only library types can be related in ways that cannot be seen.
  if (declared.kind !== "library") return declared.kind === "instance" || ours ? IMPOSSIBLE : UNLIKELY;
  const further = ancestors.flatMap((each) => described(each)?.bases ?? []).indexOf(simpleName(declared.name));
  if (further >= 0) return EXACT - ancestors.length - further;
  const closed = theirs?.final || ours?.final || ours?.top || ancestors.every((each) => each.kind === "instance");
  return closed ? IMPOSSIBLE : UNLIKELY;
}

function sameType(a: Value, b: Value): boolean {
  if (b.kind === "instance") return isPartOf(a, b.def);
  return a.kind === "library" && b.kind === "library" && simpleName(a.name) === simpleName(b.name);
}

/** Whether two functions take the same types, as far as those are known. */
export function sameParameters(a: Def, b: Def): boolean {
  const [ours = [], theirs = []] = [a.info.parameters, b.info.parameters];
  const matches = (x: Value | undefined, y: Value | undefined): boolean =>
    !x || !y || x.kind === "generic" || y.kind === "generic" || x.kind === "lambda" || sameType(x, y);
  return (
    ours.length === theirs.length &&
    ours.every((each, i) => matches(evaluate(a.file, each.type)[0], evaluate(b.file, theirs[i]?.type)[0]))
  );
}
