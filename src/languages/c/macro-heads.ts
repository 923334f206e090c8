// A function whose head a macro writes, such as `TEST(Suite, Name) { ... }`.
import { call, type Expr, UNKNOWN } from "../../syntax/expr.ts";
import { SyntaxNode } from "../../syntax/tree.ts";
import type { Declarations } from "./declarations.ts";
import { inClasses } from "./functions.ts";
import { bodyKey } from "./symbols.ts";

const TYPE = /^(void|int|char|long|unsigned|float|double|bool|static|size_t)$/;

/** The arguments by position. One that is more than a word is undefined. */
function wordsAfter(macro: SyntaxNode, end: number): (SyntaxNode | undefined)[] {
  const { source } = macro;
  const args = source.text.slice(macro.end, end).matchAll(/[(,]\s*(?:(\w+)\s*(?=[,)]))?/dg);
  return [...args].map(({ indices }) => {
    const [start, end] = indices?.[1]?.map((offset) => macro.end + offset) ?? [];
    return start && end ? new SyntaxNode(source, undefined, "identifier", true, "", start, end) : undefined;
  });
}

const pasted = (parts: (string | number)[], args: (SyntaxNode | undefined)[]): string =>
  parts.map((part) => (typeof part === "string" ? part : args[part]?.text)).join("");

/** `HANDLER(name);` is a prototype, if this file shows that the macro writes a head. False for any other statement. */
export function readMacroPrototype({ context }: Declarations, node: SyntaxNode): boolean {
  const macro = node.parts[0]?.field("function");
  const head = context.heads.get(macro?.text ?? "");
  if (!macro || !head || head.isStatic) return false;
  const { builder } = context;
  const name = pasted(head.name, wordsAfter(macro, node.end));
  const traits = { declaration: true, body: bodyKey(context.path.at(-1), name) };
  const draft = builder.define({ name, kind: "function", node, traits });
  builder.inside(draft, () => builder.use(builder.name(macro.text), macro));
  builder.publish([...context.path, name].join("."), draft.value);
  return true;
}

/** The function has the name that the macro gives it, where this file shows that, and else that of its leading arguments. */
export function readMacroHead(reader: Declarations, node: SyntaxNode, written: SyntaxNode, body: SyntaxNode): void {
  const { context, code } = reader;
  const { builder } = context;
  const macro = written.text;
  const args = wordsAfter(written, body.start);
  const words = args.filter((each) => each !== undefined);
  const isTest = /TEST|^Test$/.test(macro) && words.length === 2;
  const head = context.heads.get(macro);
  const named =
    args[head?.name.find((part) => typeof part === "number") ?? -1] ?? words.find(({ text }) => !TYPE.test(text));
  const [suite, nameNode] = isTest ? words : [undefined, named];
  const draft = builder.define({
    name: nameNode?.text ?? macro,
    kind: "function",
    node,
    ...(node.field("type") &&
      node.field("type") !== written && {
        first: written,
        signature: node.source.text.slice(written.start, body.start),
      }),
    nameNode,
    body,
    qualifier: suite?.text,
    decorators: [macro],
  });
  const publish = (name: string, value: Expr, isStatic: boolean): void => {
    context.add(name, value, isStatic);
    if (!isStatic) builder.publish(bodyKey(context.path.at(-1), name), value);
  };
  if (head) {
    publish(pasted(head.name, args), draft.value, head.isStatic);
  } else if (nameNode && !isTest && !context.owner) {
    // A macro from a header gives back the argument that it defines, if any.
    const defined = call(
      builder.name(macro),
      args.map((each) => (each === nameNode ? draft.value : UNKNOWN)),
    );
    for (const name of [[...context.path, nameNode.text].join("."), bodyKey(context.path.at(-1), nameNode.text)])
      builder.publish(name, defined);
  }
  builder.inside(draft, () => {
    builder.invoke(call(builder.name(macro), [UNKNOWN], ["*"]), written);
    // A test with a fixture is a method of a class that extends the fixture.
    const fixture = suite && context.cpp && macro !== "TEST" ? [builder.use(builder.name(suite.text), suite)] : [];
    inClasses(reader, fixture, () => code.inFunction(() => code.readBody(body)));
  });
}
