// Puts a writer's answer into its file, and checks that the edit breaks nothing.
import type { OutlineEntry } from "../../syntax/outline.ts";
import { indentAt, lineEndOf } from "../../syntax/skeleton.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import type { Task } from "./design.ts";
import { isStub, type Layout, type Located } from "./hollow.ts";
import type { Output } from "./output.ts";

const COMMENTS_ONLY = /^(\s*(\/\*[\s\S]*?\*\/|(\/\/|#(?!\[))[^\n]*\n))*\s*$/;

/** Moves a definition to the indentation of its place, unless it is there already. */
function indented(code: string, indent: string, lineEnd: string): string {
  const lines = code
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split(/\r?\n/);
  const own = indentAt(lines[0] ?? "", 0);
  const moved = (line: string): string =>
    line !== "" && line.startsWith(own) ? indent + line.slice(own.length) : line;
  return (own === indent ? lines : lines.map(moved)).join(lineEnd).trimStart();
}

function headerOf({ signature, decorators }: OutlineEntry): string {
  return [...decorators, signature]
    .join("@")
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}>])/g, "")
    .replaceAll("'", '"');
}

/** The lines on which the parser gave up, or had to make up a token. */
function errorLines({ root, outline, text }: Layout): string[] {
  const lines = outline.broken ? text.split("\n") : [];
  const within = (node: SyntaxNode): string[] =>
    node.type === "ERROR" || (node.start === node.end && node.parent)
      ? [lines[node.line - 1]?.trim() ?? ""]
      : node.children.flatMap(within);
  return outline.broken ? within(root) : [];
}

/** What is wrong with a file after an edit, apart from any one definition. */
export function fileFault(before: Layout, after: Layout | undefined): string | undefined {
  if (!after) return "It is nested too deeply to parse, or its file is gone.";
  // The skeleton may hold syntax that the parser cannot read, so only new errors count.
  const [known, errors] = [errorLines(before), errorLines(after)];
  if (errors.length > known.length || (after.outline.broken && !before.outline.broken)) {
    const line = errors.find((each) => !known.includes(each));
    return `It has a syntax error${line ? ` at or near: ${line.slice(0, 200)}` : "."}`;
  }
  const lost = [...before.units.keys()].find((id) => !after.units.has(id));
  return lost && `With it, the file no longer defines ${lost}. Give the whole definition, under its own name.`;
}

export function unitFault(old: Located, after: Layout): string | undefined {
  const unit = after.units.get(old.entry.localId);
  if (!unit || isStub(after, unit)) return "It is still a stub.";
  if (headerOf(unit.entry) === headerOf(old.entry)) return undefined;
  return `Its header or decorators changed. Keep them as they are: ${old.entry.signature}`;
}

/** The new text with the old docs and decorators in front of the new body, if only they and comments would change. */
function withOldHeader(before: Layout, old: Located, after: Layout): string | undefined {
  const unit = after.units.get(old.entry.localId);
  const [oldHole, newHole] = [old.holes[0]?.span, unit?.holes[0]?.span];
  if (!unit || !oldHole || !newHole || unit.entry.signature !== old.entry.signature) return undefined;
  if (unit.entry.doc === old.entry.doc && headerOf(unit.entry) === headerOf(old.entry)) return undefined;
  const opening = (text: string, start: number): string =>
    /^\s*[{;]?/.exec(text.slice(start, start + 200))?.[0].replace(/^\s*\n/, "\n") ?? "";
  const fits = opening(before.text, oldHole[0]) === opening(after.text, newHole[0]);
  const between = after.text.slice(old.span[0], unit.span[0]);
  return fits && COMMENTS_ONLY.test(between)
    ? before.text.slice(0, oldHole[0]) + after.text.slice(newHole[0])
    : undefined;
}

/** Puts a definition in its place. If the file would be the worse for it, nothing is written and the fault is returned. */
export async function splice(output: Output, { path, localId }: Task, code: string): Promise<string | undefined> {
  const before = await output.layout(path);
  const old = before?.units.get(localId);
  if (!before || !old) return "Its file no longer defines it.";
  if (output.files.get(path)?.encoding === "latin1" && /[\u0100-\uffff]/.test(code)) {
    return "Its file is in Latin-1. Write other characters as escapes.";
  }
  const [start, end] = old.span;
  const { text } = before;
  const placed = indented(code, indentAt(text, start), lineEndOf(text));
  let after = await output.parse(path, text.slice(0, start) + placed + text.slice(end));
  const restored = after && !fileFault(before, after) ? withOldHeader(before, old, after) : undefined;
  if (restored) after = await output.parse(path, restored);
  const fault = fileFault(before, after) ?? (after && unitFault(old, after));
  if (after && !fault) output.write(path, after.text);
  return fault;
}

/** A definition as it is shown and answered: from the start of its line, if only white space comes before it. */
export function sourceOf({ text }: Layout, { span }: Located): string {
  return (indentAt(text, span[0]) + text.slice(...span)).replaceAll("\r\n", "\n");
}
