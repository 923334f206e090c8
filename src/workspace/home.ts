import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** The path of one of rpgraph's own built files. It is the same whether rpgraph runs built or from its source. */
export function builtFile(name: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("rpgraph/package.json")), "dist", name);
}

export function ownVersion(): string {
  return createRequire(import.meta.url)("rpgraph/package.json").version;
}
