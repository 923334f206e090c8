import type { DefinitionSpec, Draft } from "../../syntax/builder.ts";
import { commentsAbove } from "../../syntax/docs.ts";
import { type Expr, instance, lambda, library, namespace, parameter, self, UNKNOWN, union } from "../../syntax/expr.ts";
import { WHOLE } from "../../syntax/facts.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { declareClass, typesAbove } from "./annotations.ts";
import { pathOf, type Reader, sidesOf, stringOf, type Table } from "./reader.ts";

/** A value, with the table that it is if this file makes it. */
interface Held {
  value: Expr;
  table?: Table;
}

/** Where a value is going: what makes it a definition. */
interface Place {
  path: string[];
  nameNode?: SyntaxNode;
  /** The statement or field. */
  node: SyntaxNode;
  owner?: Table;
  public: boolean;
}

const DERIVES = /^(extend|extends|subclass|derive|inherit|new)$/;
const MAKES_CLASS = /^(class|Class|middleclass)$/;

export const isRequire = (node: SyntaxNode | undefined): boolean =>
  node?.type === "function_call" && node.field("name")?.text === "require";

function define(reader: Reader, place: Place, spec: Pick<DefinitionSpec, "kind"> & Partial<DefinitionSpec>): Draft {
  const { path, nameNode, node } = place;
  const { builder } = reader;
  // Inside a table that is a node, the table's name is in the ID already.
  const inOwner = node.type === "field" && builder.current?.entry.kind === "class";
  const qualifier = inOwner ? undefined : path.slice(0, -1).join(".");
  const name = path.at(-1) ?? "";
  const isPublic = place.public && !name.startsWith("_") && reader.returned === undefined;
  return builder.define({ name, node, nameNode, qualifier, public: isPublic, doc: commentsAbove(node), ...spec });
}

/** Reads the parameters and body of a function. With a colon, both a method and its calls have the receiver first. */
export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  draft?: Draft,
  type?: Draft,
  statement: SyntaxNode = node,
): Expr {
  const { builder, returned: outer } = reader;
  const written = typesAbove(statement);
  const names = node.field("parameters")?.parts.map(({ text }) => text) ?? [];
  if (node.field("name")?.type === "method_index_expression") names.unshift("self");
  const returned = [written.get("@return") ?? UNKNOWN];
  reader.returned = returned;
  builder.block("function", () =>
    reader.inBlock(() => {
      for (const [position, name] of names.entries()) {
        const passed = draft ? parameter(draft.value, position) : (written.get(name) ?? UNKNOWN);
        const isReceiver = type && position === 0 && /^(self|cls)$/.test(name);
        reader.declare(name, isReceiver ? self(type.value) : passed);
      }
      reader.read(node.field("body"));
    }),
  );
  reader.returned = outer;
  if (!draft) return lambda(union(returned));
  draft.traits.parameters = names.map((name) => ({
    name,
    type: written.get(name),
    optional: true,
    rest: name === "...",
  }));
  draft.traits.value = union(returned);
  return draft.value;
}

function defineFunction(reader: Reader, node: SyntaxNode, place: Place, bind?: (value: Expr) => void): Expr {
  const [list, end] = [node.field("parameters"), node.child("end")];
  const type = place.owner?.type;
  const signature = node.source.text.slice(place.node.start, list?.end);
  const draft = define(reader, place, { kind: type ? "method" : "function", signature });
  // The body runs from the header to `end`, since the grammar puts its first comments outside the block.
  if (list && end) draft.entry.body = [list.end, end.start];
  if (type && draft.parent !== type) draft.traits.owner = type.value;
  bind?.(draft.value);
  return reader.builder.inside(draft, () => readFunction(reader, node, draft, type, place.node));
}

/** `function a.b:c()`, or `local function f()`, whose name is in scope in its own body. */
export function readDeclaration(reader: Reader, node: SyntaxNode): void {
  const name = node.field("name");
  const path = pathOf(name);
  if (!name || !path) return;
  const isLocal = node.child("local") !== undefined;
  const place = placeOf(reader, name, path, node, isLocal);
  defineFunction(reader, node, place, (value) => store(reader, place, { value }, isLocal));
}

function placeOf(reader: Reader, target: SyntaxNode, path: string[], node: SyntaxNode, isLocal: boolean): Place {
  const owner = path.length > 1 ? reader.tableAt(path.slice(0, -1)) : undefined;
  const isPublic = path.length > 1 || (!isLocal && !reader.isLocal(target.text));
  return { path, nameNode: target.parts.at(-1) ?? target, node, owner, public: isPublic };
}

export function readAssignment(reader: Reader, node: SyntaxNode): void {
  const isLocal = node.type === "variable_declaration";
  const [targets, values] = sidesOf(node);
  const stores = targets.map((target, position) => {
    const path = pathOf(target);
    const value = values[position];
    if (!path) {
      reader.read(target);
      reader.read(value);
      return undefined;
    }
    // Of several names in one statement, each is defined by its own value.
    const place = placeOf(reader, target, path, targets.length > 1 ? (value ?? target) : node, isLocal);
    if (targets.length > 1) place.nameNode = undefined;
    const held = value ? readHeld(reader, value, place) : { value: requiredSafely(reader, values, position) };
    return () => store(reader, place, position === 0 ? annotated(reader, node, held) : held, isLocal);
  });
  for (const extra of values.slice(targets.length)) reader.read(extra);
  for (const each of stores) each?.();
}

/** Applies the `---@class` or `---@type` above a statement to the value that it stores. */
function annotated(reader: Reader, statement: SyntaxNode, held: Held): Held {
  const { value, table } = held;
  const note = reader.notes.get(statement.line);
  const type = typesAbove(statement).get("@type") ?? UNKNOWN;
  const draft = value.op === "def" ? reader.builder.drafts[Number(value.data)] : undefined;
  if (!table && draft?.entry.kind === "variable") reader.builder.yields(draft, type);
  if (!table) return { value: draft ? value : union([value, type]) };
  if (note) {
    reader.notes.delete(note.line);
    for (const base of declareClass(reader.builder, note, table.type?.value ?? table.scope.value, table.scope)) {
      addBase(table, table.type ? base : instance(base));
    }
  } else if (type !== UNKNOWN) table.scope.opens.push(type);
  return held;
}

/** Members that the table lacks are sought in `base`. */
export function addBase({ type, scope }: Table, base: Expr): void {
  if (type) type.traits.bases = [...(type.traits.bases ?? []), base];
  else scope.opens.push(base);
}

/** `local ok, module = pcall(require, "name")` */
function requiredSafely(reader: Reader, [call]: SyntaxNode[], position: number): Expr {
  const [first, name] = call?.field("name")?.text === "pcall" ? (call.field("arguments")?.parts ?? []) : [];
  return position === 1 && first?.text === "require" && name ? reader.module(name) : UNKNOWN;
}

function store(reader: Reader, { path, owner }: Place, { value, table }: Held, isLocal: boolean): void {
  const { builder } = reader;
  const [first = ""] = path;
  const name = path.at(-1) ?? "";
  if (isLocal) {
    reader.declare(name, value, table);
    return;
  }
  if (owner) {
    addField(owner, name, { value, table });
    return;
  }
  if (path.length === 1 && reader.assign(name, value, table)) return;
  if (reader.isLocal(first)) {
    builder.assigns(reader.pathValue(path.slice(0, -1)), name, value);
    return;
  }
  // What a function assigns to a global says too little of what other files find there.
  if (reader.returned === undefined || value.op === "def") builder.publish(path.join("."), value);
  if (path.length > 1 || !table) return;
  reader.globals.set(name, table);
  table.scope.opens.push(namespace(name));
}

function addField(owner: Table, name: string, { value, table }: Held): void {
  if (value !== UNKNOWN && name !== "__index") owner.scope.bind(name, value);
  if (table) owner.inner.set(name, table);
}

/** Reads a value that is given a name. Functions become nodes, and at the top of a file so do classes and variables. */
function readHeld(reader: Reader, node: SyntaxNode, place: Place): Held {
  if (node.type === "function_definition") return { value: defineFunction(reader, node, place) };
  const dotted = place.path.join(".");
  const atTop = reader.returned === undefined && place.node.parent?.type === "chunk";
  const isNew = reader.returned === undefined && !isRequire(node) && !pathOf(node);
  if (isNew && reader.classes.has(dotted)) return readClass(reader, node, place);
  const isNode = isNew && atTop && !place.path.at(-1)?.startsWith("__") && !isRequire(node.field("table"));
  const draft = isNode ? define(reader, place, { kind: "variable", signature: headerOf(place, node) }) : undefined;
  const held = readValue(reader, node, place, reader.holders.has(dotted) && !reader.tableAt(pathOf(node) ?? []), draft);
  if (!draft) return held;
  draft.traits.value = held.value;
  return { ...held, value: draft.value };
}

const headerOf = ({ node }: Place, value: SyntaxNode): string =>
  node.source.text.slice(node.start, value.start).replace(/[\s=]+$/, "");

/** `holdsMore` says that later statements give the value fields. */
function readValue(reader: Reader, node: SyntaxNode, place: Place, holdsMore: boolean, draft?: Draft): Held {
  const { builder } = reader;
  const [literal, meta] = node.field("name")?.text === "setmetatable" ? (node.field("arguments")?.parts ?? []) : [node];
  const isLiteral = literal?.type === "table_constructor";
  if (isLiteral && reader.returned === undefined && (literal === node || holdsMore)) {
    const table: Table = { scope: builder.newScope(), inner: new Map() };
    readFields(reader, literal, table, place, draft);
    if (meta) table.scope.opens.push(builder.inside(draft ?? builder.current, () => fallbackOf(reader, meta)));
    return { value: table.scope.value, table };
  }
  const value = builder.inside(draft ?? builder.current, () => reader.read(node));
  if (!holdsMore) return { value, table: reader.tableAt(pathOf(node) ?? []) };
  const table: Table = { scope: builder.newScope(), inner: new Map() };
  table.scope.opens.push(value);
  return { value: table.scope.value, table };
}

/** The functions among a named table's fields are nodes. `holder` is the node that the other fields belong to. */
function readFields(reader: Reader, literal: SyntaxNode, table: Table, place: Place, holder?: Draft): void {
  for (const field of literal.childrenOf("field")) {
    const [key, value] = [field.field("name"), field.field("value")];
    const name = field.child("[") ? stringOf(key) : key?.text;
    const inHolder = <T>(read: () => T): T => reader.builder.inside(holder ?? reader.builder.current, read);
    if (!value || name === undefined || !/^\w+$/.test(name)) {
      inHolder(() => [reader.read(key), reader.read(value)]);
      continue;
    }
    const inner: Place = { path: [...place.path, name], nameNode: key, node: field, owner: table, public: true };
    const isFunction = value.type === "function_definition";
    const held = isFunction ? readHeld(reader, value, inner) : readValue(reader, value, inner, false, holder);
    addField(table, name, held);
  }
}

/** Where a metatable sends the search for a missing member: to its `__index`, which by custom is itself. */
export function fallbackOf(reader: Reader, meta: SyntaxNode): Expr {
  if (meta.type !== "table_constructor") return reader.read(meta);
  const values = meta.childrenOf("field").map((field) => {
    const value = reader.read(field.field("value"));
    return field.field("name")?.text === "__index" && value.op !== "lambda" ? value : UNKNOWN;
  });
  return union(values);
}

/** A table with methods, made by a literal, by `setmetatable`, or by a class library from its base. */
function readClass(reader: Reader, node: SyntaxNode, place: Place): Held {
  const { builder } = reader;
  const draft = define(reader, place, { kind: "class", signature: headerOf(place, node), public: true });
  const table: Table = { scope: builder.inside(draft, () => builder.newScope()), type: draft, inner: new Map() };
  draft.members = table.scope;
  const callee = node.type === "function_call" ? node.field("name") : undefined;
  const args = node.field("arguments")?.parts ?? [];
  const name = pathOf(callee)?.at(-1) ?? callee?.field("method")?.text ?? "";
  const literal = name === "setmetatable" ? args[0] : node;
  builder.inside(draft, () => {
    if (literal?.type === "table_constructor") readFields(reader, literal, table, place);
    else reader.read(literal);
    const base = DERIVES.test(name) ? callee?.field("table") : MAKES_CLASS.test(name) ? args.find(pathOf) : undefined;
    const value = name === "setmetatable" && args[1] ? fallbackOf(reader, args[1]) : base && reader.read(base);
    if (value && value !== UNKNOWN) draft.traits.bases = [value];
  });
  return { value: draft.value, table };
}

/** What a file returns is what `require` gives. A function without a name is called `default`. */
export function readExport(reader: Reader, statement: SyntaxNode, node: SyntaxNode): void {
  const place: Place = { path: [], node: statement, public: true };
  const isFunction = node.type === "function_definition";
  const value = isFunction
    ? defineFunction(reader, node, { ...place, path: ["default"] })
    : readValue(reader, node, place, node.type === "function_call" && !pathOf(node.field("arguments")?.parts[0])).value;
  reader.builder.exports.bind(WHOLE, value);
}

/** A table that is not named at the top of the file. */
export function readLiteral(reader: Reader, node: SyntaxNode): Expr {
  const fields = node.childrenOf("field").map((field) => {
    const key = field.field("name");
    if (field.child("[")) reader.read(key);
    return { name: field.child("[") ? undefined : key?.text, value: reader.read(field.field("value")) };
  });
  const named = fields.filter(({ name, value }) => name && value !== UNKNOWN && value.op !== "library");
  if (named.length === 0) return library("table");
  const scope = reader.builder.newScope();
  for (const { name = "", value } of named) scope.bind(name, value);
  return scope.value;
}
