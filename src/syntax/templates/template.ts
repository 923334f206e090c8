// Collects the facts of one template: the code that it uses, the templates that it includes and the URLs that it links to.
// A language's reader finds the pieces of code in the markup. What is the same in every template language is here.
import { Builder } from "../builder.ts";
import { call, type Expr, element, expr, member, UNKNOWN, union } from "../expr.ts";
import type { Facts } from "../facts.ts";
import { finishFacts } from "../finish.ts";
import { TermTable } from "../terms.ts";
import { SourceText, SyntaxNode } from "../tree.ts";
import { HOLE, type Wiring } from "../wiring/facts.ts";
import { helperKey, type ResourceUse, symbol, viewVariable } from "./views.ts";

/** A file that is not source and may use code. */
export interface TemplateFile {
  path: string;
  text: string;
  /** The names by which code can ask for it. A reader may add to them. */
  names: string[];
}

/** Gives undefined for a file that is not in its format. */
export type TemplateReader = (file: TemplateFile) => Facts | undefined | Promise<Facts | undefined>;

/** How a template language reads `a.b(c).d`. By default a name is a variable, and a member is a field or a method. */
export interface Chains {
  root?(name: string, offset: number, isCalled: boolean): Expr;
  step?(object: Expr, name: string, offset: number, isCalled: boolean): Expr;
}

const TOKEN = /"[^"]*"|'[^']*'|`[^`]*`|((?:[?!]?\.|\??->|::)\s*)?([$@#]?[A-Za-z_]\w*)(?=(\s*\()?)|\S/g;
const LINK = /\s(href|action|formaction|hx-(?:get|post|put|patch|delete))=(["'])(\/(?!\/).*?)\2/g;
const MAX_TAG = 1000;

export const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

/** Where a template's facts go. One that lies inside a source file adds to that file's. */
interface Output {
  builder: Builder;
  terms: TermTable;
  wiring: Wiring;
}

export class Template {
  readonly builder: Builder;
  readonly text: string;
  private readonly output: Output;
  private readonly source: SourceText;
  private readonly names: string[];
  private readonly locals = new Map<string, Expr>();

  constructor({ text, names }: Omit<TemplateFile, "path">, output?: Output) {
    const wiring = { objects: [], flows: [], mounts: [], routes: [], requests: [], forwards: [], edges: [] };
    this.output = output ?? { builder: new Builder(), terms: new TermTable(), wiring };
    this.builder = this.output.builder;
    this.text = text;
    this.names = names;
    this.source = new SourceText(text);
  }

  variable(name: string): Expr {
    return this.locals.get(name) ?? viewVariable(this.names, name);
  }

  hasLocal(name: string): boolean {
    return this.locals.has(name);
  }

  /** The variable holds the value from here on. */
  bind(name: string, value: Expr): void {
    this.locals.set(name, value);
  }

  /** Records a use of a field or method. Gives what it holds or returns, since templates call without parentheses. */
  member(object: Expr, name: string, offset: number): Expr {
    return call(this.builder.use(member(object, name), this.site(offset)));
  }

  /** Records a use of any of several members, such as the getters that a property's name can stand for. */
  anyMember(object: Expr, names: string[], offset: number): Expr {
    return union(names.map((name) => this.member(object, name, offset)));
  }

  /** Records a use of a function or class, and gives its result. */
  invoke(value: Expr, offset: number): Expr {
    return this.builder.invoke(call(value), this.site(offset));
  }

  helper(name: string, offset: number): Expr {
    return this.invoke(symbol(helperKey(name)), offset);
  }

  /** Records every chain of names in a piece of code, and gives the value of the first. */
  read(code: string, offset: number, chains: Chains = {}): Expr {
    const outer: (Expr | undefined)[] = [];
    let current: Expr | undefined;
    let first: Expr | undefined;
    for (const { 0: token, 1: dot, 2: name, 3: opens, index } of code.matchAll(TOKEN)) {
      const [at, isCalled] = [offset + index, opens !== undefined];
      if (name && dot) {
        const object = current ?? UNKNOWN;
        current = chains.step?.(object, name, at, isCalled) ?? this.member(object, name, at);
      } else if (token === ")") current = outer.pop();
      else if (token === "]") current = element(outer.pop() ?? UNKNOWN);
      else {
        if (token === "(" || token === "[") outer.push(current);
        else if (outer.length === 0) first ??= current;
        current = name === undefined ? undefined : (chains.root?.(name, at, isCalled) ?? this.variable(name));
      }
    }
    return first ?? current ?? UNKNOWN;
  }

  uses(kind: ResourceUse["kind"], names: string[], offset: number): void {
    this.builder.resources.push({ from: this.from, line: this.source.lineAt(offset), kind, names });
  }

  /** A link or form that names its route. */
  route(name: string, offset: number): void {
    this.request(offset, { name: this.textTerm([name]) });
  }

  /** A link or form that has a path. `computed` matches the pieces that are put in when the page is rendered. */
  url(path: string, computed: RegExp, offset: number): void {
    if (/^\/(?!\/)/.test(path)) this.request(offset, { url: this.textTerm(path.split(computed)) });
  }

  /** Records the links and forms whose paths stand in the markup itself. */
  links(computed: RegExp): void {
    for (const { 1: attribute = "", 3: path = "", index } of this.text.matchAll(LINK)) {
      this.url(path, computed, index + attribute.length + 3);
    }
  }

  finish(): Facts {
    const { builder, terms, wiring } = this.output;
    return { ...finishFacts(builder, terms), wiring: wiring.requests.length > 0 ? wiring : undefined };
  }

  private get from(): number {
    return this.builder.current?.index ?? -1;
  }

  private site(offset: number): SyntaxNode {
    return new SyntaxNode(this.source, undefined, "identifier", true, "", offset, offset);
  }

  private textTerm(pieces: string[]): number {
    const data = pieces.map((piece) => piece.replaceAll(HOLE, "")).join(HOLE + HOLE);
    return this.output.terms.add(
      expr(
        "text",
        data,
        pieces.slice(1).map(() => UNKNOWN),
      ),
    );
  }

  private request(offset: number, target: { name?: number; url?: number }): void {
    const sent = this.methodAt(offset);
    const method = sent === undefined ? undefined : this.textTerm([sent]);
    this.output.wiring.requests.push({
      framework: "",
      from: this.from,
      line: this.source.lineAt(offset),
      method,
      ...target,
    });
  }

  /** The method that the tag around a URL sends. A script may use any other attribute with any method. */
  private methodAt(offset: number): string | undefined {
    const before = this.text.slice(Math.max(0, offset - MAX_TAG), offset);
    const attribute = /([\w:-]+)=["'][^"=<>]*$/.exec(before.slice(-200))?.[1] ?? "";
    if (attribute.startsWith("hx-")) return attribute.slice(3);
    if (/(^|:)(href|src)$/.test(attribute)) return "GET";
    if (!/(^|:)action$/.test(attribute)) return undefined;
    const tag = before.slice(before.lastIndexOf("<")) + this.text.slice(offset, offset + MAX_TAG).split("<")[0];
    return /\smethod=["']?(\w+)/i.exec(tag)?.[1] ?? "GET";
  }
}
