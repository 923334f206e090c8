import { ensure } from "../graph/collections.ts";
import type { Includes } from "../syntax/rules.ts";
import { evaluate } from "./evaluate.ts";
import type { Def, LinkerFile } from "./file.ts";
import { ownerOf } from "./overrides.ts";
import { nearness, published, publishedBy } from "./scopes.ts";
import { gather, isClass, NOTHING, type Value } from "./values.ts";

/** Include chains are followed once for a file, nearest first, and only this far. */
const MAX_INCLUDED = 80;

const closures = new WeakMap<LinkerFile, Set<string>>();
const bodies = new WeakMap<LinkerFile, Map<Def, Def>>();

function includedBy(file: LinkerFile): LinkerFile[] {
  const values = file.scope(file.facts.exports).opens.flatMap((term) => evaluate(file, term));
  return values.flatMap((value) => (value.kind === "scope" ? [value.file] : []));
}

/** The file and what it includes, directly or not. */
function closureOf(file: LinkerFile): Set<string> {
  let paths = closures.get(file);
  if (!paths) {
    const units = new Set([file]);
    for (const each of units) {
      if (units.size >= MAX_INCLUDED) break;
      for (const included of includedBy(each)) units.add(included);
    }
    paths = new Set([...units].map((each) => each.path));
    closures.set(file, paths);
  }
  return paths;
}

/** What a name means in a language that sees only what it includes. Empty if it is published, but out of sight. */
export function findIncluded(from: LinkerFile, name: string, paths: readonly string[], includes: Includes): Value[] {
  const { link } = from;
  // A header is read as part of the file that includes it.
  const reader = link.file(link.path) ?? from;
  const viewer = includes.isHeader(from.path) && closureOf(reader).has(from.path) ? reader : from;
  const valuesIn = (some: readonly string[]): Value[] => gather(some, (path) => publishedBy(from, path, name));
  if (viewer !== reader && paths.length === 1) return valuesIn(paths);
  const closure = closureOf(viewer);
  const seen = paths.filter((path) => closure.has(path));
  if (seen.length > 0) return valuesIn(seen);

  const first = valuesIn(paths.slice(0, 1));
  if (first.some((value) => value.kind === "namespace")) return first;
  // A pointer to a type needs no sight of the type's definition.
  if (paths.length === 1 && first.every(isClass)) return first;
  const seesAll = closure.size < MAX_INCLUDED && !includes.isHeader(viewer.path);
  const headers = paths.filter((path) => includes.isHeader(path) && includes.inReach(path, viewer.path));
  const reached = headers.length === 1 ? valuesIn(headers) : NOTHING;
  return seesAll ? reached.filter(isClass) : reached;
}

/** The definition that a declaration stands for. It stands for itself where there is none, or no clear one. */
export function bodyOf(declared: Def): Def {
  const { file, info } = declared;
  const key = info.body;
  if (key === undefined) return declared;
  const known = bodies.get(file) ?? new Map<Def, Def>();
  bodies.set(file, known);
  return ensure(known, declared, () => {
    const candidates = published(file, key).flatMap((value) => (value.kind === "definition" ? [value.def] : []));
    const matching = candidates.filter((each) => mayDefine(each, declared));
    const ranks = matching.map((each) => (matching.length > 1 ? rank(each, declared) : 0));
    const best = matching.filter((_, i) => ranks[i] === Math.max(...ranks));
    // Several in one file are the branches of a conditional.
    return (best.every((each) => each.file === best[0]?.file) && best[0]) || declared;
  });
}

function mayDefine(body: Def, declared: Def): boolean {
  const [ours, theirs] = [body.info, declared.info];
  if ((ours.kind === "variable") !== (theirs.kind === "variable")) return false;
  if (ours.shape && theirs.shape && ours.shape !== theirs.shape) return false;
  return theirs.parent < 0 || ownerOf(body) === ownerOf(declared);
}

/** Of several programs' definitions, one that includes the declaration wins, and then the nearest to the caller. */
function rank(body: Def, { file }: Def): number {
  const sees = body.file === file || body.file.path === file.link.path || includedBy(body.file).includes(file);
  return (sees ? 1000 : 0) + nearness(body.file.path, file.link.path);
}
