// What must stay the same for an observation to hold. `observe` stores these hashes, and `impact` compares them.
import { hash } from "node:crypto";
import { ensure } from "../../graph/collections.ts";
import type { StoredNode } from "../../store/nodes.ts";
import type { Code, CodeFile, Definition } from "../impact/code.ts";
import type { Suite } from "../impact/suite.ts";

export const isFunction = ({ kind }: { kind: string }): boolean => kind === "function" || kind === "method";

export class Hashes {
  private readonly code: Code;
  private readonly suite: Suite;
  private readonly outsideFunctions = new Map<CodeFile, string>();
  private readonly outsideTests = new Map<CodeFile, string>();

  constructor(code: Code, suite: Suite) {
    this.code = code;
    this.suite = suite;
  }

  /** A function's own hash, or for a file that of its code outside functions. Undefined for one that is gone. */
  ofCode(id: string): string | undefined {
    const node = this.code.node(id);
    const file = node?.kind === "file" ? this.code.file(node.path) : undefined;
    return file
      ? ensure(this.outsideFunctions, file, () => without(file, ({ entry }) => isFunction(entry)))
      : node?.hash;
  }

  /** With the helpers in its file, which a report need not cover. */
  ofTest(test: StoredNode): string {
    const file = this.code.file(test.path) as CodeFile;
    return digest([
      test.hash,
      ensure(this.outsideTests, file, () => without(file, ({ node }) => this.suite.has(node) && isFunction(node))),
    ]);
  }
}

function without(file: CodeFile, isLeftOut: (definition: Definition) => boolean): string {
  const kept = new Set<Definition | undefined>([undefined]);
  const parts = [file.outline.topLevelHash];
  for (const definition of file.definitions) {
    if (!kept.has(definition.parent) || isLeftOut(definition)) continue;
    kept.add(definition);
    parts.push(definition.entry.localId, definition.entry.ownHash ?? definition.entry.hash);
  }
  return digest(parts);
}

const digest = (parts: string[]): string => hash("sha256", parts.join()).slice(0, 24);
