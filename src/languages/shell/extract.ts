// A shell has one namespace of functions and one of variables, which `source` adds to. A command is a function's name, a
// script's path, or a program from outside.
import type { Builder } from "../../syntax/builder.ts";
import { commentsAbove, commentText } from "../../syntax/docs.ts";
import { call, type Expr, expr, imported, namespace } from "../../syntax/expr.ts";
import { WHOLE } from "../../syntax/facts.ts";
import type { Extractor } from "../../syntax/rules.ts";
import type { SyntaxNode } from "../../syntax/tree.ts";
import { mask, rewrite } from "./mask.ts";
import { pathIn, wordOf } from "./words.ts";

/** These run the command that follows their options. Only the first two can run a function. */
const WRAPPER = /^(run|time|exec|command|env|sudo|nohup|bash|sh)$/;
/** Programs from outside are not named so, and a function that is may come from any file that was sourced first. */
const LIBRARY_NAME = /\w(_|::)\w|^_\w/;
const DIRECTIVE = /^(!|shellcheck |-\*-|vim?:)/;

const withoutDirectives = (doc: string): string =>
  doc
    .split("\n")
    .filter((line) => !DIRECTIVE.test(line))
    .join("\n")
    .trim();

class ShellReader {
  private readonly builder: Builder;
  /** The file's names, and behind them those of the whole repository. */
  private readonly anywhere: Expr;
  private readonly variables = new Set<string>();
  private locals: Set<string> | undefined;

  constructor(builder: Builder) {
    this.builder = builder;
    const scope = builder.newScope();
    scope.opens.push(builder.file.value, namespace(""));
    this.anywhere = scope.value;
    // To run a script is to call its file.
    builder.file.bind(WHOLE, builder.file.value);
  }

  read(node: SyntaxNode): void {
    if (node.type === "function_definition") this.readFunction(node);
    else if (node.type === "variable_assignment" && this.isSetting(node)) this.readVariable(node);
    else {
      if (node.type === "command") this.readCommand(node);
      if (node.type === "declaration_command" && /^(local|declare|typeset)\b/.test(node.text)) {
        for (const each of node.parts) this.locals?.add((each.field("name") ?? each).text);
      }
      const isRead = node.type === "variable_name" && !node.parent?.type.endsWith("_assignment");
      if (isRead && /^[A-Z_]/.test(node.text) && !this.locals?.has(node.text)) {
        this.builder.use(this.builder.name(`$${node.text}`), node);
      }
      // The grammar does not look into a pattern, or into what is masked in an expansion.
      for (const [, name] of node.type === "regex" ? node.text.matchAll(/\$\{?([A-Z_]\w*)/g) : []) {
        if (!this.locals?.has(name ?? "")) this.builder.use(this.builder.name(`$${name}`), node);
      }
      for (const child of node.children) if (child.isNamed) this.read(child);
    }
  }

  /** By custom, a name in capitals at the top of a file is a constant or a setting. Its first assignment defines it. */
  private isSetting(node: SyntaxNode): boolean {
    const name = node.field("name")?.text ?? "";
    const statement = node.parent?.type === "declaration_command" ? node.parent : node;
    return statement.parent?.type === "program" && /^_*[A-Z][A-Z\d_]*$/.test(name) && !this.variables.has(name);
  }

  private readVariable(node: SyntaxNode): void {
    const nameNode = node.field("name") ?? node;
    const first =
      node.parent?.type === "declaration_command" && node.parent.parts.find((each) => each.field("name")) === node
        ? node.parent
        : node;
    const signature = node.source.text.slice(first.start, nameNode.end);
    const doc = withoutDirectives(commentsAbove(first));
    const draft = this.builder.define({ kind: "variable", name: nameNode.text, node, first, nameNode, signature, doc });
    this.variables.add(nameNode.text);
    this.builder.file.bind(`$${nameNode.text}`, draft.value);
    for (const value of node.fields("value")) this.builder.inside(draft, () => this.read(value));
  }

  private readFunction(node: SyntaxNode): void {
    const { builder, locals } = this;
    const [nameNode, body] = [node.field("name"), node.field("body")];
    const name = nameNode?.text ?? "";
    const doc = withoutDirectives(commentsAbove(node));
    const draft = builder.define({ kind: "function", name, node, nameNode, body, doc, public: !name.startsWith("_") });
    builder.file.bind(name, draft.value);
    if (LIBRARY_NAME.test(name)) builder.publish(name, draft.value);
    this.locals = new Set(locals);
    if (body) builder.inside(draft, () => this.read(body));
    this.locals = locals;
  }

  private named(name: string): Expr {
    return expr("name", name, [LIBRARY_NAME.test(name) ? this.anywhere : this.builder.file.value]);
  }

  private readCommand(node: SyntaxNode): void {
    const nodes = [...node.fields("name"), ...node.fields("argument")];
    const [command = "", ...args] = nodes.map(wordOf);
    if (command === "source" || command === "." || command === "load") this.readSource(node, args[0] ?? "");
    let mayBeFunction = true;
    for (const [position, word] of [command, ...args].entries()) {
      if (position > 0 && /^(-|!$|\w+=)/.test(word)) continue;
      this.run(word, nodes[position] as SyntaxNode, mayBeFunction);
      if (!WRAPPER.test(word)) break;
      mayBeFunction &&= word === "run" || word === "time";
    }
    // A function may be handed to another command, as to `trap`, to be run later.
    for (const [position, word] of args.entries()) {
      const name = command === "trap" && position === 0 ? (/^[\w:.-]+/.exec(word)?.[0] ?? "") : word;
      const isHanded = command === "trap" ? position === 0 : LIBRARY_NAME.test(name) && /^[\w:]+$/.test(name);
      if (isHanded && !WRAPPER.test(command)) this.builder.use(this.builder.name(name), node);
    }
  }

  private run(word: string, node: SyntaxNode, mayBeFunction: boolean): void {
    const path = pathIn(word);
    if (!path) return;
    // A name with a hyphen may be a script on the `PATH`, as the subcommands of git are.
    if (/[/-]|\.(ba)?sh$/.test(path)) this.builder.invoke(call(imported(path)), node);
    if (mayBeFunction && !path.includes("/")) this.builder.invoke(call(this.named(path)), node);
  }

  /** ShellCheck's directive says which file a computed path means. */
  private readSource(node: SyntaxNode, word: string): void {
    const directed = /^shellcheck .*\bsource=(?!\/dev\/null)(\S+)/m.exec(commentsAbove(node))?.[1];
    const paths = [pathIn(word), directed && pathIn(directed)].filter((path) => path !== undefined);
    const isLoad = wordOf(node.field("name")) === "load";
    for (const path of new Set(paths)) {
      const specifier = /\//.test(path) ? path : `./${path}`;
      const module = imported(isLoad && !/\.\w+$/.test(path) ? `${specifier}.bash` : specifier);
      this.builder.file.opens.push(this.builder.imports(module, node));
    }
  }
}

/** The first block of comments that is more than the `#!` line and directives. */
function openingDoc(root: SyntaxNode): string {
  const blocks: string[][] = [];
  let line = -1;
  for (const node of root.children) {
    if (!node.isComment) break;
    if (node.line > line + 1) blocks.push([]);
    blocks.at(-1)?.push(commentText(node.text));
    line = node.line;
  }
  const docs = blocks.map((block) => withoutDirectives(block.join("\n")));
  return docs.find((doc) => doc && !/copyright|licen[sc]e/i.test(doc)) ?? "";
}

export const shell: Extractor = {
  mask,
  rewrite,
  indented: {
    comment: /^#/,
    filler: ":",
    continues: /^((then|elif|else|fi|do|done|esac)\b|[)}|&;]|\{$)/,
    leads: /(\\|\||&&)$/,
    defines: /^(function +[^\s(]+|[\w:.-]+ *\(\))/,
  },
  extract(root, builder): void {
    builder.doc = openingDoc(root);
    new ShellReader(builder).read(root);
  },
};
