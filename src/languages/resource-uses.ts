// The files and settings that source code names, in any language: by a string, an import or a member of `env`.
// These are only candidates. The linker makes an edge where the repository has such a file or defines such a setting.
import type { Builder } from "../syntax/builder.ts";
import type { Expr } from "../syntax/expr.ts";
import type { Hints } from "../syntax/hints/types.ts";
import type { ResourceUse } from "../syntax/templates/views.ts";
import { originOf } from "../syntax/wiring/origin.ts";
import { isManifest, languageOf } from "./registry.ts";

const FILE = /^(?:[\w.@/-]*[\w/])?\.(?:[a-z][a-z\d]{1,9})$/;
const VARIABLE = /^[A-Z][A-Z\d_]+$/;
const DOTTED_KEY = /^[A-Za-z][\w-]*(?:[.:][\w-]+)+$/;
const READS = /open|read|load|pars|file|path|include|resource|__dir/i;
const ENVIRONMENT = /env/i;
const MAX_LINE = 300;

export function resourceUses(builder: Builder, { mentions }: Hints, text: string): ResourceUse[] {
  const uses = [...builder.resources, ...importedFiles(builder), ...environmentMembers(builder, text)];
  let lines: string[] | undefined;
  const lineText = (line: number): string => {
    lines ??= text.split("\n");
    return lines[line - 1]?.slice(0, MAX_LINE) ?? "";
  };
  for (const { kind, from, texts, lines } of mentions) {
    for (const [index, written] of kind === "string" ? texts.entries() : []) {
      const line = lines[index] ?? 0;
      if (FILE.test(written) && !languageOf(written)) {
        // A tool that reads manifests means those of other projects.
        const isRead = READS.test(lineText(line).replace(written, "")) && !isManifest(written);
        uses.push({ from, line, kind: isRead ? "read path" : "path", names: [written] });
      }
      const isVariable = VARIABLE.test(written) && (written.includes("_") || ENVIRONMENT.test(lineText(line)));
      if (isVariable || DOTTED_KEY.test(written)) {
        uses.push({ from, line, kind: "setting", names: [written.replaceAll(":", ".")] });
      }
    }
  }
  return uses;
}

function specifierOf({ op, data, operands: [object] }: Expr): string {
  return op === "import" ? String(data) : op === "member" && object ? specifierOf(object) : "";
}

/** An import of data or styles, and each definition that uses what it binds. */
function importedFiles(builder: Builder): ResourceUse[] {
  const specifiers = builder.references
    .filter(({ kind }) => kind === "import")
    .map(({ value }) => specifierOf(value))
    .filter((each) => /\/.*\.(json5?|ya?ml|toml|html|s?css|less|md|txt|sql|graphql|gql|csv|xml)(\?\w+)?$/.test(each));
  if (specifiers.length === 0) return [];
  return builder.references.flatMap(({ from, line, value }): ResourceUse[] => {
    const origin = `${originOf(value, builder)}.`;
    const specifier = specifiers.find((each) => origin.startsWith(`${each}.`));
    return specifier ? [{ from, line, kind: "import", names: [specifier.replace(/\?.*/, "")] }] : [];
  });
}

/** `process.env.NAME` and its like. */
function environmentMembers({ references }: Builder, text: string): ResourceUse[] {
  if (!text.includes("env.")) return [];
  return references.flatMap(({ from, line, node, value: { op, data } }): ResourceUse[] => {
    const name = String(data);
    if (op !== "member" || !node || !VARIABLE.test(name)) return [];
    const isOfEnvironment = text.endsWith(`env.${name}`, node.end);
    return isOfEnvironment ? [{ from, line, kind: "setting", names: [name] }] : [];
  });
}
