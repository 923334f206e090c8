import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  stripComments,
} from "jsonc-parser";
import { type Format, isSameData, isTable, lineEndOf, splice, type Table } from "./format.ts";

/** JSON with comments. jsonc-parser's own edits reformat neighbouring lines and drop comments, so it only reads here. */
export const json: Format = {
  parse: (text) => getNodeValue(treeOf(withObject(text))),

  set(original, [key, name], fields) {
    let text = withObject(original);
    const servers = nodeAt(text, [key]);
    if (!servers) return insert(text, treeOf(text), key, { [name]: fields });
    if (!nodeAt(text, [key, name])) return insert(text, servers, name, fields);
    for (const [field, value] of Object.entries(fields)) {
      const [entry, old] = [nodeAt(text, [key, name]), nodeAt(text, [key, name, field])];
      if (entry && !old) text = insert(text, entry, field, value);
      else if (old && !isSameData(getNodeValue(old), value))
        text = splice(text, old.offset, endOf(old), oneLine(value));
    }
    return text;
  },

  remove(text, path) {
    const property = nodeAt(text, path)?.parent;
    const object = property?.parent;
    if (!property || !object?.children) return text;
    const previous = object.children[object.children.indexOf(property) - 1];
    const ownComma = commaAfter(text, property);
    const comma = ownComma ?? (previous && commaAfter(text, previous));
    const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
    // Joining the next member onto a line that ends in a comment would comment it out.
    const endsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(property)));
    const start = endsLine ? contentEnd(text, property.offset) : property.offset;
    let edited = splice(rest, start, endOf(property));
    if (comma !== undefined && comma < start) edited = splice(edited, comma, comma + 1);
    return edited.slice(0, object.offset) + edited.slice(object.offset).replace(/^\{\s+\}/, "{}");
  },
};

/** An empty file, or one with only comments, is taken for an empty object. */
function withObject(text: string): string {
  if (stripComments(text).trim() !== "") return text;
  const eol = lineEndOf(text);
  return `${text}${text === "" || text.endsWith("\n") ? "" : eol}{}${eol}`;
}

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new Error(`line ${text.slice(0, errors[0].offset).split("\n").length} is not valid JSON: ${cause}`);
  }
  if (tree?.type !== "object") throw new Error("it is not a JSON object");
  return tree;
}

function nodeAt(text: string, path: string[]): Node | undefined {
  return findNodeAtLocation(treeOf(withObject(text)), path);
}

/** Adds a last member, with the file's indentation, line ends and habit of trailing commas. */
function insert(text: string, object: Node, key: string, value: unknown): string {
  const eol = lineEndOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const last = object.children?.at(-1);
  const close = endOf(object) - 1;
  const place = contentEnd(text, close);
  const outer = indentAt(text, object.offset);
  const spread = text.slice(object.offset, last?.offset ?? close).includes("\n");
  const indent = last && spread ? indentAt(text, last.offset) : outer + unit;
  const trailing = last !== undefined && commaAfter(text, last) !== undefined;
  const inline = last && !text.slice(object.offset, close).includes("\n");
  const member = `${inline ? " " : eol + indent}${JSON.stringify(key)}: ${inline ? oneLine(value) : block(value, eol + indent, unit)}`;
  const closing = last || text.slice(place, close).includes("\n") ? "" : eol + outer;
  const edited = splice(text, place, place, member + (trailing ? "," : "") + closing);
  return last && !trailing ? splice(edited, endOf(last), endOf(last), ",") : edited;
}

function block(value: unknown, newLine: string, unit: string): string {
  if (!isTable(value)) return oneLine(value);
  const inner = newLine + unit;
  return `{${inner}${members(value, (item) => block(item, inner, unit)).join(`,${inner}`)}${newLine}}`;
}

function oneLine(value: unknown): string {
  if (isTable(value)) return `{ ${members(value, oneLine).join(", ")} }`;
  return Array.isArray(value) ? `[${value.map(oneLine).join(", ")}]` : JSON.stringify(value);
}

function members(table: Table, write: (value: unknown) => string): string[] {
  return Object.entries(table).map(([key, value]) => `${JSON.stringify(key)}: ${write(value)}`);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Where the white space before `offset` begins. A comment keeps the spaces at the end of its line. */
function contentEnd(text: string, offset: number): number {
  const end = text.slice(0, offset).trimEnd().length;
  return end + Math.max(0, text.slice(end, offset).search(/\r?\n/));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

function commaAfter(text: string, node: Node): number | undefined {
  const gap = /^(?:\s|\/\/[^\r\n]*|\/\*[\s\S]*?\*\/)*/.exec(text.slice(endOf(node)))?.[0] ?? "";
  const offset = endOf(node) + gap.length;
  return text[offset] === "," ? offset : undefined;
}
