// C# that the grammar rejects or misreads, and the known form that it is shown instead. Nodes still give the real text.
import { BRACKETS, blanked, nested, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const SQUARE = nested("[", "]");

/** The receiver becomes the class's parameter or, where it has no name, its base. `readExtension` reads it back. */
function asClass(_: string, generics: string, list: string): string {
  const isNamed = /[\w>\])?]\s+@?\w+\s*\)$/.test(list);
  return `class e  ${generics}${isNamed ? list : `:${list.slice(1, -1)} `}`;
}

/** These can pass for a constructor or a method, so they are rewritten in a file without errors too. */
const MISREAD: Rewrite[] = [
  [
    new RegExp(
      String.raw`extension(?<=(?:^|[{};])[ \t]*extension)(\s*(?:<[^()]{1,200}>\s*)?)(${BRACKETS})(?=\s*(?:[{/]|where\b))`,
      "gm",
    ),
    asClass,
  ],
  [
    new RegExp(
      String.raw`union(?<=(?:^|public|internal|private|partial)[ \t]*\bunion)( \w+(?:<[\w, ]+>)?)\s*${BRACKETS}`,
      "gm",
    ),
    (_, name) => `class${name}`,
  ],
];

const REJECTED: Rewrite[] = [
  // The directives of a program in one file, and a directive that no line end follows.
  [/^#[:!].*/gm, ""],
  [/(?<=\n[ \t]*)#(?:pragma|nullable|endregion)\b.*$/g, ""],
  // An assignment through `?.` or `?[`.
  [/(?<=[\w)\]])\?(?=\.[A-Za-z_]|\[)/g, ""],
  [/(?<=\bvoid operator (?:checked )?[-+*/%&|^<>]{1,3})=/g, ""],
  // A lambda's parameter with a modifier and no type.
  [/\([\w\s,]{1,200}\)(?=\s*=>)/g, (list) => list.replace(/\b(?:out|ref|in|scoped)(?=\s+\w+\s*[,)])/g, blanked)],
  // `readParameters` finds the word in the real text.
  [/\bparams(?=\s+(?:scoped\s+)?[\w.]+<[^()]{1,200}>\??\s+\w+\s*[)\]])/g, ""],
  // A variable named `async`.
  [/\basync(?=\s*(?:[,)?;]|=[^>]))/g, "_sync"],
  [/\ballows ref struct\b/g, "notnull"],
  [/\bclosed(?=\s+(?:partial\s+)?(?:class|record|enum)\s)/g, ""],
  [/\bscoped(?=\s+(?:ref|in|out)\s)/g, ""],
  // A collection after `?`, a comma or a cast becomes a name or a subscript.
  [/(?<=[\s)])\[\](?=\s*[,):;])/g, "__"],
  [/,(?=\s*\])(?<=[\w)"'],)/g, ""],
  [new RegExp(String.raw`(?<=[?,:]\s{0,80}) (?=${SQUARE}\s*[,):;])`, "g"), "_"],
  // A slice that binds a name.
  [/\.\.(?=\s*(?:var|[\w.<>[\]]{1,80})\s+\w+\s*[,\]])(?!\s*(?:await|new)\b)/g, ""],
  // An escaped brace beside an interpolation.
  [/(?<!\$)\$@?"(?!"").*"/g, (literal) => literal.replaceAll("{{{", "__{").replaceAll("}}}", "}__")],
];

export const rewriteCSharp = (text: string, broken: boolean): string =>
  rewriteAll(text, broken ? [...MISREAD, ...REJECTED] : MISREAD);
