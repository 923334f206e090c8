// Puts the keywords of Qt and CUDA, which their own compilers read, into plain C++.
import { BRACKETS, blanked, type Rewrite, rewriteAll } from "../../syntax/rewrite.ts";

const QT_MARKS = /\bQ_[A-Z]|\b(?:emit|foreach|forever) |\b(?:signals|slots) ?:|\b(?:SIGNAL|SLOT) ?\(/;
const QT_DECLARATIONS =
  "PROPERTY|ENUMS?|ENUM_NS|FLAGS?|FLAG_NS|CLASSINFO|INTERFACES|PLUGIN_METADATA|REVISION|PRIVATE_SLOT";

const QT: Rewrite[] = [
  [/\b(?:signals|Q_SIGNALS)(?<=^[ \t]*\w+)(?= ?:\s)/gm, "public"],
  [/\b(?:slots|Q_SLOTS)(?<=(?:public|protected|private)\s{1,9}\w+)(?=\s*:)/g, ""],
  [/\bQ_(?:EMIT|OBJECT|GADGET|NAMESPACE|INVOKABLE|SCRIPTABLE|SIGNAL|SLOT)\b(?<!#\s*(?:define|ifn?def|undef) \w+)/g, ""],
  [/\bemit(?<=(?:^|[;{}):]|else)[ \t]*emit)(?= +\w+(?:\(|->|\.|::))/gm, ""],
  [new RegExp(String.raw`^[ \t]*Q_(?:${QT_DECLARATIONS}) ?${BRACKETS}`, "gm"), ""],
  [/\bforever(?=\s*\{)/g, "for(;;)"],
  // The brackets after the name hold types.
  [/(\b(?:SIGNAL|SLOT) ?\(\s*\w+\s*\()([^()]*)/g, (_, head, types) => head + blanked(types)],
  [/\b(foreach|Q_FOREACH)( ?\([^,()\n]+[ &*]\w+),/g, (_, word, head) => `${"for".padEnd(word.length)}${head}:`],
];

const CUDA_MARKS = /<<<|__(?:global|device|host|shared|constant)__/;

const CUDA: Rewrite[] = [
  [/\b__(?:global|device|host|shared|constant|managed|forceinline|noinline|grid_constant)__\b(?<!#\s*\w+ \w+)/g, ""],
  [new RegExp(String.raw`\b__(?:launch_bounds|align|cluster_dims)__ ?${BRACKETS}`, "g"), ""],
  // The settings of a launch become a subscript, which the reader of calls knows by its text.
  [/<<<(?<!operator ?<<<)([^;"]{1,400}?)>>>(?=\s*\()/g, (_, settings) => `[  ${settings}  ]`],
];

export function maskDialects(text: string): string {
  const plain = QT_MARKS.test(text) ? rewriteAll(text, QT) : text;
  return CUDA_MARKS.test(plain) ? rewriteAll(plain, CUDA) : plain;
}
