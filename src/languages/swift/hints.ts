import { headed, named, oneOf } from "../../syntax/hints/patterns.ts";
import { readString } from "../../syntax/hints/strings.ts";
import type { HintRules, HintWriter } from "../../syntax/hints/writer.ts";
import type { OutlineEntry } from "../../syntax/outline.ts";

/** The compiler writes code that uses every case or property of a type with one of these bases. */
const SYNTHESISED = /:.*\b(CodingKey|CaseIterable|(De|En)?[cC]odable|String|U?Int\d*)\b/;

function isSynthesised({ kind, parent }: OutlineEntry, { entries }: HintWriter): boolean {
  return kind === "variable" && SYNTHESISED.test(entries[parent]?.signature ?? "");
}

export const hints: HintRules = {
  nodes: { line_string_literal: readString },
  tags: {
    special: named(
      /^(deinit|subscript|callAsFunction|main|body|(debug)?[dD]escription|hash|encode|CodingKeys|(wrapped|projected)Value|build[A-Z]\w+|\W.*)$/,
    ),
    reflected: isSynthesised,
    visible: (entry) => !entry.public && !headed(/\b(file)?private (?!\()/)(entry),
  },
  isConstructor: named(/^init$/),
  inertDecorators: oneOf(`available discardableResult inlinable usableFromInline inline frozen preconcurrency MainActor
    Sendable nonobjc testable propertyWrapper resultBuilder dynamicMemberLookup _\\w+ \\w*Builder State Binding Published
    Environment\\w* (State|Observed)Object Observable`),
};
