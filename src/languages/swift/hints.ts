import { headed, named, oneOf } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** The compiler writes code that uses every case or property of a type with one of these bases. */
const SYNTHESISED = /:.*\b(CodingKey|CaseIterable|(De|En)?[cC]odable|String|U?Int\d*)\b/;

const isPrivate = headed(/\b(file)?private (?!\()/);

function isSynthesised({ kind, parent }: OutlineEntry, { entries }: HintWriter): boolean {
  return kind === "variable" && SYNTHESISED.test(entries[parent]?.signature ?? "");
}

/** An extension that adopts a protocol is there to implement it, and the type that it extends may be a library's. */
function readConformance(hints: HintWriter, { parent }: SyntaxNode): void {
  const members = parent?.child("extension") ? hints.definitionsIn([parent.start, parent.end]) : [];
  const isOffered = (entry: OutlineEntry | undefined): boolean =>
    entry?.parent === -1 && entry.kind !== "class" && !isPrivate(entry);
  hints.tag("override", ...members.filter((index) => isOffered(hints.entries[index])));
}

export const hints: HintRules = {
  nodes: { line_string_literal: readString, inheritance_specifier: readConformance },
  tags: {
    special: named(
      /^(deinit|subscript|callAsFunction|main|body|(debug)?[dD]escription|hash|encode|CodingKeys|(wrapped|projected)Value|build[A-Z]\w+|\W.*)$/,
    ),
    reflected: isSynthesised,
    visible: (entry) => !entry.public && !isPrivate(entry),
  },
  isConstructor: named(/^init$/),
  inertDecorators: oneOf(`available discardableResult inlinable usableFromInline inline frozen preconcurrency MainActor
    Sendable nonobjc testable propertyWrapper resultBuilder dynamicMemberLookup _\\w+ \\w*Builder State Binding Published
    Environment\\w* (State|Observed)Object Observable`),
};
