// A call on a library's object, or on a value of a type without a name, gives no edge and is not unresolved. It may still
// run a method of the repository, so it is kept, and weighed against each method of its name when that is asked about.

import type { TermId } from "../syntax/facts.ts";
import { evaluate, open } from "./evaluate.ts";
import type { LinkerFile } from "./file.ts";
import type { Value } from "./values.ts";

export interface UntracedCall {
  name: string;
  line: number;
  /** The words of the library types that the receiver was taken for. Absent for a type without a name. */
  types?: string[];
}

/** A method of the call's name. */
export interface Candidate {
  /** The name of its class. It has none if it was added to a type from outside, as in `Date.prototype.x = ...`. */
  className: string | undefined;
  isVisible: boolean;
  /** The calling file has an edge to its class. */
  isClassUsed(): boolean;
}

/** What there is to keep of a call that led to nothing in the repository. */
export function untracedCall(file: LinkerFile, callee: TermId, line: number): UntracedCall | undefined {
  const { terms } = file.facts;
  if (terms.op(callee) !== "member") return undefined;
  const name = terms.name(callee);
  const values = open(evaluate(file, terms.operand(callee)));
  if (values.some(isUnnamedType)) return { name, line };
  if (file.rules.commonMembers?.has(name)) return undefined;
  const types = values.flatMap((value) => (value.kind === "library" ? value.name.split(/\W/) : []));
  return types.length > 0 ? { name, line, types } : undefined;
}

function isUnnamedType(value: Value): boolean {
  return value.kind === "scope" && value.index !== 0 && value.index !== value.file.facts.exports;
}

export function mayRun({ types }: UntracedCall, { className, isVisible, isClassUsed }: Candidate): boolean {
  // Any class may fit a type such as `interface{ flush() }`, and code seldom calls what is private to a library.
  if (!types || className === undefined || !isVisible) return true;
  // The class reopens the library's type or stands in for it, or that type wraps the class, as a smart pointer does.
  return types.includes(className) || isClassUsed();
}
