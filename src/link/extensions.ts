import { evaluate, instanceOf } from "./evaluate.ts";
import { infer } from "./generics.ts";
import { findMember, memberOf } from "./members.ts";
import { fitOf, isTop, UNSURE } from "./overloads.ts";
import { type DefinitionValue, gather, isCallable, NOTHING, type Value } from "./values.ts";

/** The members of a name, and the extensions among `candidates` that apply to the receiver. */
export function withExtensions(receivers: Value[], name: string, candidates: Value[]): Value[] {
  const extensions = candidates.filter((each) => each.kind === "definition");
  return gather(receivers, (receiver) => {
    const applicable = extensions.length > 0 ? applicableTo(receiver, extensions) : NOTHING;
    if (applicable.length === 0) return memberOf(receiver, name);
    const members = findMember(receiver, name) ?? NOTHING;
    // A member function wins only if it takes the arguments, which is for the call to decide.
    const hidden = members.length > 0 && !applicable.some((each) => each.kind === "definition" && isCallable(each.def));
    return hidden ? members : [...members, ...applicable];
  });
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
