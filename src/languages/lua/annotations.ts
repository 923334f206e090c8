// The types that editors read from `---@class`, `---@field`, `---@param`, `---@return` and `---@type` comments.
import type { Builder, DraftScope } from "../../syntax/builder.ts";
import { type Expr, instance, library, UNKNOWN, union } from "../../syntax/expr.ts";
import { symbol } from "../../syntax/templates/views.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";

/** One type: a name, perhaps with arguments, in an array or optional. A union is several of them. */
const ONE = String.raw`[\w.]+(?:<[^<>]*>)?(?:\[\])*\??`;
const TYPE = String.raw`(${ONE}(?: ?\| ?${ONE})*)(?![\w.(<[])`;
const FIELD = new RegExp(String.raw`^@field +(?:(?:public|private|protected|package) +)?(\w+)\?? +${TYPE}`);
const TAGGED = new RegExp(String.raw`^@(?:param +(\w+)\??|(return|type)) +${TYPE}`);
const UNINFORMATIVE = /^(nil|any|unknown|boolean|number|integer|function|table|self|false|true)$/;

/** Names of types are apart from those of variables, and hold in the whole repository. */
const typeKey = (name: string): string => `<type>${name}`;

function typeValue(written: string): Expr {
  const choices = written.match(new RegExp(ONE, "g")) ?? [];
  return union(
    choices.map((each) => {
      const [, items, values] = /^(.*)\[\]\??$|^table<[^,]*, ?(.*)>/.exec(each) ?? [];
      if (items ?? values) return library("table", [typeValue(items ?? values ?? "")]);
      const name = each.replace(/[<?].*/, "");
      return name === "string" ? library(name) : UNINFORMATIVE.test(name) ? UNKNOWN : instance(symbol(typeKey(name)));
    }),
  );
}

/** The types that the comments above a statement give: by parameter, and under "@return" and "@type". */
export function typesAbove({ source: { text }, start }: SyntaxNode): Map<string, Expr> {
  const types = new Map<string, Expr>();
  let end = start;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  // Going up, so that the first result is the one that stays.
  while (text[end - 1] === "\n" && end > 1) {
    const from = text.lastIndexOf("\n", end - 2) + 1;
    const comment = /^\s*--+ *(.*)/.exec(text.slice(from, end))?.[1];
    if (comment === undefined) break;
    const [, name, tag, type] = TAGGED.exec(comment) ?? [];
    if (type) types.set(name ?? `@${tag}`, typeValue(type));
    end = from;
  }
  return types;
}

export interface ClassNote {
  name: string;
  bases: string[];
  fields: [name: string, type: Expr][];
  /** The line after its comments. A table that is made there is the class. */
  line: number;
}

export function classNotes(root: SyntaxNode): ClassNote[] {
  const notes: ClassNote[] = [];
  for (const node of root.children.filter((each) => each.isComment)) {
    const comment = node.text.replace(/^-+ */, "");
    const [, name, bases = ""] = /^@class +(?:\(\w+\) *)?([\w.]+)(?: *: *([\w.]+(?:, *[\w.]+)*))?/.exec(comment) ?? [];
    if (name) notes.push({ name, bases: bases.match(/[\w.]+/g) ?? [], fields: [], line: node.line });
    const note = notes.at(-1);
    if (note?.line !== node.line) continue;
    note.line++;
    const [, field, type] = FIELD.exec(comment) ?? [];
    if (field && type) note.fields.push([field, typeValue(type)]);
  }
  return notes;
}

/** Makes `value`, whose members are those of `scope`, the type that a note describes. Gives its bases. */
export function declareClass(builder: Builder, note: ClassNote, value: Expr, scope: DraftScope): Expr[] {
  builder.publish(typeKey(note.name), value);
  for (const [name, type] of note.fields) if (type !== UNKNOWN) scope.bind(name, type);
  return note.bases.map((name) => symbol(typeKey(name)));
}
