import { append } from "../../graph/collections.ts";
import type { Builder } from "../../syntax/builder.ts";
import { call, parameter, UNKNOWN } from "../../syntax/expr.ts";
import { SyntaxNode } from "../../syntax/tree.ts";
import type { Context } from "./context.ts";
import { INTERNAL, tagged } from "./symbols.ts";

/** Strings and comments are matched only to be passed over. */
const TOKEN =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\*.*?\*\/|\/\/[^\n]*|(\.|->|::|#|\b(?:struct|union|enum)\s)?\s*\b([A-Za-z_]\w*)(\s*(?:\(|##|::))?/gs;

const KEYWORD = /^(if|else|for|while|do|switch|return|sizeof|typeof|void|int|char|long|unsigned|const|static|__\w+__)$/;

/** A text that ends in a function's head, after a type. The group is the name, perhaps pasted together. */
const HEAD = /(?:^|[;}])[^;{}=]*?[\w*)][\s*\\]+(\w+(?:\s*##\s*\w+)*)\s*\((?:[^()]|\([^()]*\))*\)\s*$/;
const MAX_HEAD = 400;

/** Reads a `#define`. The grammar leaves its text unparsed, so only plain names and calls are found in it. */
export function readMacro(node: SyntaxNode, { builder, heads, macros }: Context): void {
  const nameNode = node.field("name");
  const body = node.field("value");
  const parameters = node.field("parameters")?.parts.map((each) => each.text);
  // Include guards and switches have no text, and `#define f f` only says that `f` exists.
  if (!nameNode || (!parameters && (!body || body.text.trim() === nameNode.text))) return;
  const name = nameNode.text;
  const draft = builder.inside(undefined, () =>
    builder.define({ name, kind: parameters ? "function" : "variable", node, nameNode, body: parameters && body }),
  );
  if (parameters) draft.traits.parameters = [{ name: "...", rest: true }];
  builder.file.bind(name, draft.value);
  if (parameters) append(macros, name, draft.value);
  builder.publish(INTERNAL + name, draft.value);
  if (!body) return;
  if (!parameters && /^[A-Za-z_]\w*$/.test(body.text.trim())) draft.traits.value = builder.name(body.text.trim());
  const pasted = parameters && HEAD.exec(body.text.slice(-MAX_HEAD));
  const parts = pasted?.[1]
    ?.split(/\s*##\s*/)
    .map((part) => (parameters?.includes(part) ? parameters.indexOf(part) : part));
  if (parameters && parts?.some((part) => typeof part === "number")) {
    heads.set(name, { name: parts, isStatic: /\bstatic\b/.test(pasted?.[0] ?? "") });
    if (parts.length === 1 && !/\breturn\b/.test(body.text)) {
      draft.traits.parameters?.unshift(...parameters.map((each) => ({ name: each, optional: true })));
      draft.traits.value = parameter(draft.value, Number(parts[0]));
    }
  }
  builder.inside(draft, () => readReplacement(body, new Set([name, ...(parameters ?? [])]), builder));
}

function readReplacement(body: SyntaxNode, own: Set<string>, builder: Builder): void {
  for (const match of body.text.matchAll(TOKEN)) {
    const [all, before = "", name, after = ""] = match;
    if (!name || own.has(name) || KEYWORD.test(name) || /^\W/.test(before) || /[#:]$/.test(after)) continue;
    const start = body.start + match.index + all.length - after.length - name.length;
    const site = new SyntaxNode(body.source, undefined, "identifier", true, "", start, start + name.length);
    if (before) builder.use(builder.name(tagged(name)), site);
    else if (after) builder.invoke(call(builder.name(name), [UNKNOWN], ["*"]), site);
    // A lower-case name may well be a variable of the place where the macro is used.
    else if (/[A-Z]/.test(name) || body.text.trim() === name) builder.use(builder.name(name), site);
  }
}
