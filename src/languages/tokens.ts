import { ensure } from "../graph/collections.ts";
import { Scanner, type TokenRules } from "../syntax/tokens/scanner.ts";
import type { SyntaxNode } from "../syntax/tree.ts";
import { c } from "./c/tokens.ts";
import type { LanguageName } from "./catalog.ts";
import { csharp } from "./csharp/tokens.ts";
import { go } from "./go/tokens.ts";
import { java } from "./java/tokens.ts";
import { component, script } from "./javascript/tokens.ts";
import { kotlin } from "./kotlin/tokens.ts";
import { php } from "./php/tokens.ts";
import { python } from "./python/tokens.ts";
import { ruby } from "./ruby/tokens.ts";
import { rust } from "./rust/tokens.ts";

export const TOKEN_RULES: Record<LanguageName, TokenRules> = {
  python,
  typescript: script,
  tsx: script,
  javascript: script,
  vue: component,
  svelte: component,
  go,
  rust,
  java,
  kotlin,
  csharp,
  c,
  cpp: c,
  ruby,
  php,
};

const scanners = new Map<TokenRules, Scanner>();

/** A file's canonical tokens and its notes. The result is overwritten by the next call. */
export function scanTokens(language: LanguageName, root: SyntaxNode): Scanner {
  return ensure(scanners, TOKEN_RULES[language], () => new Scanner(TOKEN_RULES[language])).scan(root);
}
