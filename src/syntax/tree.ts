/** Turns offsets into line numbers. */
export class SourceText {
  readonly text: string;
  private readonly lineStarts: number[] = [0];

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  get lineCount(): number {
    return this.lineAt(Math.max(0, this.text.length - 1));
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.lineStarts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }
}

const NO_CHILDREN: SyntaxNode[] = [];

/** A node of the syntax tree as a plain object: reading it costs no call into the parser, and nothing must be freed. */
export class SyntaxNode {
  readonly source: SourceText;
  readonly parent: SyntaxNode | undefined;
  readonly type: string;
  /** False for keywords and punctuation. */
  readonly isNamed: boolean;
  /** The grammar's name for this node's place in its parent, or "". */
  readonly role: string;
  readonly start: number;
  readonly end: number;
  /** Whoever makes the children sets them. */
  children: SyntaxNode[] = NO_CHILDREN;

  constructor(
    source: SourceText,
    parent: SyntaxNode | undefined,
    type: string,
    isNamed: boolean,
    role: string,
    start: number,
    end: number,
  ) {
    this.source = source;
    this.parent = parent;
    this.type = type;
    this.isNamed = isNamed;
    this.role = role;
    this.start = start;
    this.end = end;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get isComment(): boolean {
    const { type } = this;
    // The first letter rules out nearly all, and costs far less.
    return type.length >= 7 && type.charCodeAt(type.length - 7) === 99 && type.endsWith("comment");
  }

  /** The named children, without comments. */
  get parts(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  field(role: string): SyntaxNode | undefined {
    // Until the code is optimised, an iterator costs more than the search.
    const { children } = this;
    for (let i = 0; i < children.length; i++) if ((children[i] as SyntaxNode).role === role) return children[i];
    return undefined;
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  /** The first child of a type. The type of a keyword or a mark is its text. */
  child(type: string): SyntaxNode | undefined {
    const { children } = this;
    for (let i = 0; i < children.length; i++) if ((children[i] as SyntaxNode).type === type) return children[i];
    return undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  /** The index among the parent's children. */
  get position(): number {
    const siblings = this.parent?.children ?? [];
    let low = 0;
    let high = siblings.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((siblings[middle] as SyntaxNode).start < this.start) low = middle + 1;
      else high = middle;
    }
    return siblings.indexOf(this, low);
  }
}
