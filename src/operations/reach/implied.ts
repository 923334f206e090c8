import { append, groupBy } from "../../graph/collections.ts";
import type { Span } from "../../syntax/outline.ts";
import { isConstructor } from "../shared/neighbors.ts";
import { ancestry, type Code, type CodeFile, type Definition, isVisible } from "./code.ts";
import { withMembers } from "./exports.ts";
import type { Steps } from "./steps.ts";

/** What stands before a function that is a value, and so is handed to something by being written. */
const EXPRESSION_START = /([(,=?[|&]|\w: |=>|\breturn|\bnew)\s*$/;

/** Adds what follows from how code is loaded, constructed and dispatched. */
export function addImplied(code: Code, steps: Steps): void {
  for (const file of code.files.values()) {
    for (const path of file.roots.loadedWith?.(file.path, code.project) ?? []) {
      const other = code.files.get(path);
      if (other) steps.implied(file.id, other.id, "loads");
    }
    for (const { id } of within(file, file.roots.augmentations?.(file.text)))
      steps.implied(file.id, id, "augments a module with");
    for (const { id, parent } of within(file, file.roots.exposed?.(file.text)))
      steps.possible(parent, id, "may expose");
  }
  for (const definition of code.definitions.values()) {
    const { id, parent, owner, file, kind, calls } = definition;
    steps.implied(id, parent, "lies in");
    if (owner && owner.id !== parent) steps.implied(id, owner.id, "belongs to");
    for (const alias of definition.aliases) steps.implied(id, alias.id, "inherits through");
    if (!definition.test && definition.entry.decorators.some((each) => file.roots.providers?.test(each))) {
      for (const other of withMembers(code, [definition])) steps.possible(id, other.id, "may provide");
    }
    addMember(code, definition, steps);
    addDispatch(code, definition, steps);
    if (kind === "class") addMixins(definition, steps);
    // The call in `x = make()` runs with the file, whether or not anything reads `x`.
    if (kind === "variable" && calls && parent === file.id && !definition.test) {
      for (const { to } of code.edges.get(id) ?? [])
        steps.implied(file.id, to, `initializes ${definition.entry.name} with`);
      for (const member of definition.members) steps.implied(file.id, member.id, "passes");
      for (const use of code.unresolved.get(id) ?? []) append(code.unresolved, file.id, use);
    }
  }
}

function within({ definitions }: CodeFile, spans: Span[] = []): Definition[] {
  return spans.flatMap(([start, end]) =>
    definitions.filter(({ entry }) => start <= entry.span[0] && entry.span[0] < end),
  );
}

const wordCounts = new WeakMap<CodeFile, Map<string, number>>();

/** A file may declare thousands of names, so its words are counted once. */
function isRepeated(file: CodeFile, name: string): boolean {
  let counts = wordCounts.get(file);
  if (!counts) {
    counts = new Map();
    for (const word of file.text.split(/[^\w$]+/)) counts.set(word, (counts.get(word) ?? 0) + 1);
    wordCounts.set(file, counts);
  }
  return (counts.get(name) ?? 0) > 1;
}

const textOf = ({ file, entry }: Definition): string => file.text.slice(...entry.span);

/** A local function whose name the function around it has nowhere else. */
function isUnusedLocal({ kind, entry }: Definition, owner: Definition): boolean {
  return (
    kind === "function" && !entry.signature.includes(`.${entry.name}`) && textOf(owner).split(entry.name).length < 3
  );
}

/** Why a definition is reached along with what holds it. */
function ruleFor(code: Code, definition: Definition): string | undefined {
  const { id, kind, entry, owner, file, implementing } = definition;
  if (isConstructor(entry)) return "is constructed by";
  if (file.roots.special.test(entry.name)) return "has the special member";
  if (file.roots.ambient?.test(entry.signature) && isRepeated(file, entry.name)) return "declares";
  if (file.roots.builtIn?.test(entry.localId)) return "reopens";
  const overrides = code.edges.get(id)?.some((edge) => edge.kind === "overrides");
  const saysOverride =
    implementing ||
    entry.decorators.some((each) => /(^|\.)[oO]verride$/.test(each)) ||
    /\boverride\b.*\(/.test(entry.signature);
  if (saysOverride && !overrides) return "overrides an outside method with";
  if (kind !== "variable" && EXPRESSION_START.test(file.text.slice(Math.max(0, entry.span[0] - 80), entry.span[0]))) {
    return "passes";
  }
  if (!owner) return kind === "method" && !entry.localId.includes(".") ? "passes" : undefined;
  // Serializers, ORMs and loops over an enum read fields without naming them.
  if (owner.kind === "class" && kind === "variable") return "has the field";
  if (owner.kind !== "class")
    return owner.kind === "variable" || !isUnusedLocal(definition, owner) ? "holds" : undefined;
  if (file.roots.selective?.test(owner.entry.signature)) return "requires";
  // A test's stand-ins are called by code that was written for the real thing.
  if (owner.test) return "has the member";
  if (textOf(definition).includes(`super().${entry.name}(`) && !overrides) return "overrides an outside method with";
  if (kind === "class" && /^(Meta|Config|Media)$/.test(entry.name)) return "has the options";
  return undefined;
}

function addMember(code: Code, definition: Definition, steps: Steps): void {
  const { id, entry, owner, parent, file, kind } = definition;
  const holder = owner?.id ?? parent;
  const rule = ruleFor(code, definition);
  const decorator = entry.decorators.find((each) => !file.roots.inert.test(each));
  if (definition.test && !(owner ?? { test: file.role !== "source" }).test) return;
  // An unknown decorator may mark a test, and then nothing needs to name its class.
  if (decorator && owner?.test && owner.kind === "class")
    steps.possible(file.id, id, `may collect, through @${decorator},`);
  if (rule) steps.implied(holder, id, rule);
  else if (decorator) steps.possible(holder, id, `may register, through @${decorator},`);
  else if (kind === "method" && file.roots.reflected?.test(entry.name)) steps.possible(holder, id, "may expose");
  if (kind !== "class") return;
  const line = ancestry(definition);
  const foreign = line.flatMap((each) => each.foreignBases);
  const hasHooks = foreign.some((name) => file.roots.privateHooks?.test(name));
  for (const member of foreign.length > 0 ? line.flatMap((each) => each.members) : []) {
    if (isVisible(member)) steps.implied(id, member.id, "offers to a base from outside");
    else if (hasHooks) steps.possible(id, member.id, "may override a private hook with");
  }
  if (file.roots.escapes?.test(textOf(definition))) {
    for (const member of definition.members.filter(isVisible)) steps.possible(id, member.id, "gives itself away with");
  }
  const enrols = ({ members, entry }: Definition): boolean =>
    /metaclass\s*=\s*(?!(abc\.)?ABCMeta)/.test(entry.signature) ||
    members.some((member) => /^(__init_subclass__|inherited)$/.test(member.entry.name));
  if (line.slice(1).some(enrols) || (file.roots.basesEnrol && definition.foreignBases.length > 0))
    steps.possible(holder, id, "may register, through a base,");
}

/** A call of a method may run any override whose class is in use. */
function addDispatch(code: Code, { id, owner }: Definition, steps: Steps): void {
  for (const { to, kind } of code.edges.get(id) ?? []) {
    if (kind === "overrides" && owner) steps.joint(to, owner.id, id, "dispatches to");
    else if (kind === "overrides") steps.implied(to, id, "dispatches to");
    // A call of a prototype leads to its body, but a public header names only the prototype.
    else if (
      kind === "references" &&
      code.definitions.get(to)?.entry.localId === code.definitions.get(id)?.entry.localId
    ) {
      steps.implied(to, id, "is defined by");
    }
  }
}

/** Members of one name meet in a class with no edge between them: those of two bases, or a field and a method. */
function addMixins(type: Definition, steps: Steps): void {
  if (type.bases.length === 0) return;
  const members = ancestry(type).flatMap((each) => each.members);
  for (const [first, ...others] of groupBy(members, (member) => member.entry.name).values()) {
    if (!first || (type.bases.length === 1 && first.owner !== type)) continue;
    for (const other of others.filter(({ owner }) => owner !== first.owner)) {
      steps.joint(other.id, type.id, first.id, "dispatches to");
      // Which of two bases provides the method is not always the first.
      if (first.owner !== type) steps.joint(first.id, type.id, other.id, "dispatches to");
    }
  }
}
