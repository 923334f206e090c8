import { ensure } from "../graph/collections.ts";
import { own } from "../syntax/facts.ts";
import type { LibraryType } from "../syntax/rules.ts";
import { type CallSite, resultOf } from "./calls.ts";
import { elementOf } from "./collections.ts";
import { instanceOf, open } from "./evaluate.ts";
import { gather, type LibraryValue, NOTHING, simpleName, type Value } from "./values.ts";

/** A parsed description in the notation of `LibraryType`. */
type Shape = (receiver: LibraryValue, site?: CallSite) => Value[];

interface Signature {
  callback: Shape[];
  result: Shape;
}

const signatures = new Map<string, Signature>();

export function libraryType({ file, name }: LibraryValue): LibraryType | undefined {
  return own(file.rules.library, name) ?? own(file.rules.library, simpleName(name));
}

export function findLibraryMember(receiver: LibraryValue, name: string): Value[] | undefined {
  const type = libraryType(receiver);
  const field = own(type?.fields, name);
  if (field !== undefined) return signatureOf(field).result(receiver);
  return own(type?.methods, name) === undefined ? undefined : [{ kind: "libraryMember", receiver, name }];
}

/** The description of a library function or method, if the language has one. */
export function describedCall(callee: Value): (Signature & { receiver: LibraryValue }) | undefined {
  if (callee.kind !== "library" && callee.kind !== "libraryMember") return undefined;
  const receiver = callee.kind === "library" ? callee : callee.receiver;
  const type = libraryType(receiver);
  const text = callee.kind === "library" ? type?.call : own(type?.methods, callee.name);
  return text === undefined ? undefined : { ...signatureOf(text), receiver };
}

export function signatureOf(text: string): Signature {
  return ensure(signatures, text, () => {
    const tokens = text.match(/\$?\w+|\S/g) ?? [];
    const callback = tokens[0] === "(" ? parseList(tokens, ")") : [];
    return { callback, result: tokens.length > 0 ? parseShape(tokens) : () => NOTHING };
  });
}

function parseList(tokens: string[], close: string): Shape[] {
  const shapes: Shape[] = [];
  while (tokens.length > 0 && tokens.shift() !== close) if (tokens[0] !== close) shapes.push(parseShape(tokens));
  return shapes;
}

function parseShape(tokens: string[]): Shape {
  const first = parseSingle(tokens);
  if (tokens[0] !== "|") return first;
  tokens.shift();
  const shapes = [first, parseShape(tokens)];
  return (receiver, site) => gather(shapes, (shape) => shape(receiver, site));
}

function parseSingle(tokens: string[]): Shape {
  const token = tokens.shift() ?? "";
  if (token === "self") return (receiver) => [receiver];
  if (/^\d/.test(token)) return (receiver) => receiver.args?.[Number(token)] ?? NOTHING;
  if (token.startsWith("$")) return (_, site) => site?.argument(Number(token.slice(1))) ?? NOTHING;
  if (token === "result") return (_, site) => (site ? callbackResult(site) : NOTHING);
  if (token === "*" || token === "new") {
    const inner = parseSingle(tokens);
    const step = token === "*" ? elementOf : (type: Value): Value[] => instanceOf(type, []);
    return (receiver, site) => gather(open(inner(receiver, site)), step);
  }
  const args = tokens[0] === "<" ? parseList(tokens, ">") : [];
  return (receiver, site) => [
    { kind: "library", file: receiver.file, name: token, args: args.map((arg) => arg(receiver, site)) },
  ];
}

function callbackResult(site: CallSite): Value[] {
  for (let i = 0; i < site.count; i++) {
    const callbacks = open(site.argument(i)).filter((value) => value.kind === "lambda" || value.kind === "definition");
    if (callbacks.length > 0) return gather(callbacks, (callback) => resultOf(callback));
  }
  return NOTHING;
}
