import { resultOf } from "./calls.ts";
import { evaluate, instanceOf } from "./evaluate.ts";
import type { LinkerFile } from "./file.ts";
import { infer } from "./generics.ts";
import { findMember, memberOf } from "./members.ts";
import { fitOf, isTop, UNLIKELY, UNSURE } from "./overloads.ts";
import { type DefinitionValue, gather, isCallable, isField, NOTHING, type Value } from "./values.ts";

/** The members of a name, and the extensions among `candidates` that apply to the receiver. */
export function withExtensions(file: LinkerFile, receivers: Value[], name: string, candidates: Value[]): Value[] {
  const extensions = candidates.filter((each) => each.kind === "definition");
  if (receivers.length === 0) return presumed(file, undefined, name, extensions);
  return gather(receivers, (receiver) => {
    const applicable = extensions.length > 0 ? applicableTo(receiver, extensions) : NOTHING;
    if (applicable.length === 0) {
      const unproved = presumed(file, receiver, name, extensions);
      return unproved.length > 0 ? unproved : throughGetter(file, receiver, name, memberOf(receiver, name));
    }
    const members = findMember(receiver, name) ?? NOTHING;
    // A member function wins only if it takes the arguments, which is for the call to decide.
    const hidden = members.length > 0 && !applicable.some((each) => each.kind === "definition" && isCallable(each.def));
    return hidden ? members : [...members, ...applicable];
  });
}

/**
 * The extensions that a receiver from outside the repository, or of unknown type, is taken to fit. That one of this name is
 * in scope is the evidence, so the edge is marked as inferred.
 */
function presumed(file: LinkerFile, receiver: Value | undefined, name: string, extensions: DefinitionValue[]): Value[] {
  const { trustsExtensions, commonMembers } = file.rules;
  if (extensions.length === 0 || !trustsExtensions || commonMembers?.has(name)) return NOTHING;
  if (receiver && findMember(receiver, name)) return NOTHING;
  const ownerOf = ({ def }: DefinitionValue): Value | undefined => evaluate(def.file, def.info.owner)[0];
  const mayFit = (type: Value | undefined): boolean => {
    if (!receiver || !type) return !receiver;
    const isTyped = receiver.kind === "instance" || (receiver.kind === "library" && receiver.args);
    if (isTyped) return fitOf(receiver, type) === UNLIKELY;
    return (receiver.kind === "library" || receiver.kind === "libraryMember") && type.kind !== "instance";
  };
  const fitting = extensions.filter((each) => mayFit(ownerOf(each)));
  // Overloads for several types cannot be told apart without the receiver's.
  const types = fitting.map(ownerOf).map((type) => type && ("def" in type ? type.def : "name" in type && type.name));
  return new Set(types).size === 1
    ? fitting.map(({ def }) => ({
        kind: "definition",
        def,
        receiver: receiver ?? { kind: "library", file, name: "" },
        inferred: true,
      }))
    : NOTHING;
}

/** A property that a class of another language gives by a method: that method, and what it returns. */
function throughGetter(file: LinkerFile, receiver: Value, name: string, members: Value[]): Value[] {
  const isForeign = (each: Value): boolean => each.kind === "definition" && !each.def.file.rules.getterOf;
  if (!file.rules.getterOf || receiver.kind !== "instance") return members;
  if (!members.every((each) => isForeign(each) && isField(each))) return members;
  const getters = (findMember(receiver, file.rules.getterOf(name)) ?? NOTHING).filter(
    (each) => each.kind === "definition" && isForeign(each) && each.def.info.parameters?.length === 0,
  );
  return getters[0] ? [getters[0], ...resultOf(getters[0])] : members;
}

function applicableTo(receiver: Value, extensions: DefinitionValue[]): Value[] {
  // A class stands for its single object or its companion.
  const subject = receiver.kind === "definition" ? instanceOf(receiver, [])[0] : receiver;
  if (!subject || subject.kind === "namespace" || (subject.kind === "library" && !subject.args)) return NOTHING;
  return extensions.flatMap(({ def }): Value[] => {
    const extended = evaluate(def.file, def.info.owner);
    if (!extended.some((type) => fitOf(subject, type) >= UNSURE || isTop(type))) return NOTHING;
    const typeArguments: Value[][] = [];
    infer(def, extended, () => [subject], typeArguments);
    const complete = def.info.generics?.every((_, i) => typeArguments[i]?.length);
    return [{ kind: "definition", def, receiver: subject, typeArguments: complete ? typeArguments : undefined }];
  });
}
