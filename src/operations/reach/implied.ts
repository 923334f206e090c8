// The steps that follow from how code is loaded, constructed and dispatched, with no reference to show for them.

import { append, groupBy } from "../../graph/collections.ts";
import type { Tag } from "../../syntax/hints/types.ts";
import { ancestry, type Definition, type IndexedCode, isVisible } from "./code.ts";
import { withMembers } from "./exports.ts";
import type { Steps } from "./steps.ts";

/** The tags with which a definition is reached along with what holds it, and the name of that step. */
const REACHED_WITH_HOLDER: Partial<Record<Tag, string>> = {
  special: "has the special member",
  ambient: "declares",
  reopens: "reopens",
  passed: "passes",
};

/** A library's class is reopened when the file runs, and the library may call any method that is put into it. */
function addPatch({ id, parent, kind, members }: Definition, steps: Steps): void {
  if (kind === "class") steps.implied(parent, id, "reopens");
  else steps.possible(parent, id, "is a library's, which may use");
  for (const member of members) addPatch(member, steps);
}

export function addImplied(code: IndexedCode, steps: Steps): void {
  for (const file of code.files.values()) {
    for (const path of file.roots.loadedWith?.(file.path, code.project) ?? []) {
      const other = code.files.get(path);
      if (other) steps.implied(file.id, other.id, "loads");
    }
  }
  for (const definition of code.definitions.values()) {
    const { id, parent, owner, file, kind, tags } = definition;
    if (tags.includes("augments")) steps.implied(file.id, id, "augments a module with");
    if (tags.includes("exposed")) steps.possible(parent, id, "may expose");
    if (
      kind === "class" &&
      parent === file.id &&
      file.roots.isLibraryClass?.(definition.entry.name, file, code.project)
    ) {
      addPatch(definition, steps);
    }
    steps.implied(id, parent, "lies in");
    if (owner && owner.id !== parent) steps.implied(id, owner.id, "belongs to");
    if (!definition.test && tags.includes("provider")) {
      for (const other of withMembers(code, [definition])) steps.possible(id, other.id, "may provide");
    }
    // Test code inside production code is not reached with it.
    const isInlineTest = definition.test && !(owner ? owner.test : file.role !== "source");
    if (!isInlineTest) addMember(code, definition, steps);
    if (!isInlineTest && kind === "class") addClass(definition, steps);
    addDispatch(code, definition, steps);
    if (kind === "class") addMixins(definition, steps);
    // The call in `x = make()` runs with the file, whether or not anything reads `x`.
    if (tags.includes("computed") && parent === file.id && !definition.test) {
      for (const { to } of code.edges.get(id) ?? [])
        steps.implied(file.id, to, `initializes ${definition.entry.name} with`);
      for (const member of definition.members) steps.implied(file.id, member.id, "passes");
      for (const use of code.unresolved.get(id) ?? []) append(code.unresolved, file.id, use);
    }
  }
}

/** Why a definition is reached along with what holds it. */
function ruleFor(code: IndexedCode, { id, kind, entry, owner, tags }: Definition): string | undefined {
  if (entry.isConstructor) return "is constructed by";
  for (const tag of tags) if (REACHED_WITH_HOLDER[tag]) return REACHED_WITH_HOLDER[tag];
  if (tags.includes("override") && !code.edges.get(id)?.some((edge) => edge.kind === "overrides")) {
    return "overrides an outside method with";
  }
  if (!owner) return kind === "method" && !entry.localId.includes(".") ? "passes" : undefined;
  if (owner.kind !== "class") return tags.includes("unused") ? undefined : "holds";
  // Serializers, ORMs and loops over an enum read fields without naming them.
  if (kind === "variable") return "has the field";
  if (owner.tags.includes("selective")) return "requires";
  // A test's stand-ins are called by code that was written for the real thing.
  if (owner.test) return "has the member";
  return tags.includes("options") ? "has the options" : undefined;
}

function addMember(code: IndexedCode, definition: Definition, steps: Steps): void {
  const { id, owner, parent, file, kind, decorator, tags } = definition;
  const holder = owner?.id ?? parent;
  const rule = ruleFor(code, definition);
  // An unknown decorator may mark a test, and then nothing needs to name its class.
  if (decorator && owner?.test && owner.kind === "class")
    steps.possible(file.id, id, `may collect, through @${decorator},`);
  if (rule) steps.implied(holder, id, rule);
  else if (decorator) steps.possible(holder, id, `may register, through @${decorator},`);
  else if (kind === "method" && tags.includes("reflected")) steps.possible(holder, id, "may expose");
}

/** What code outside the repository may call once a class is in use. */
function addClass(type: Definition, steps: Steps): void {
  const { id, file, owner, parent } = type;
  const { callPrivate, trackSubclasses } = file.roots.outsideBases ?? {};
  const line = ancestry(type);
  const outside = line.flatMap((each) => each.outsideBases);
  const hasHooks = outside.some((name) => callPrivate?.test(name));
  for (const { members } of outside.length > 0 ? line : []) {
    steps.impliedAmong(id, members, isVisible, "offers to a base from outside");
    if (hasHooks) steps.possibleAmong(id, members, () => true, "may override a private hook with");
  }
  if (type.tags.includes("escapes")) {
    for (const member of type.members.filter(isVisible)) steps.possible(id, member.id, "passes itself on with");
  }
  const isTracked = line.slice(1).some(({ tags }) => tags.includes("tracks subclasses"));
  if (isTracked || (trackSubclasses && type.outsideBases.length > 0)) {
    steps.possible(owner?.id ?? parent, id, "may register, through a base,");
  }
}

/** A call of a method may run any override whose class is in use. */
function addDispatch(code: IndexedCode, { id, owner }: Definition, steps: Steps): void {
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
  // With one base, only the class's own members can meet others here for the first time.
  const own = type.bases.length === 1 ? new Set(type.members.map(({ entry }) => entry.name)) : undefined;
  const members: Definition[] = [];
  for (const ancestor of ancestry(type)) {
    for (const member of ancestor.members) if (!own || own.has(member.entry.name)) members.push(member);
  }
  for (const [first, ...others] of groupBy(members, (member) => member.entry.name).values()) {
    if (!first) continue;
    for (const other of others.filter(({ owner }) => owner !== first.owner)) {
      steps.joint(other.id, type.id, first.id, "dispatches to");
      // Which of two bases provides the method is not always the first.
      if (first.owner !== type) steps.joint(first.id, type.id, other.id, "dispatches to");
    }
  }
}
