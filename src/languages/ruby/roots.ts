import type { Span } from "../../syntax/outline.ts";
import type { Roots } from "../roots.ts";
import { manifestsAround, publicApi, scripts, spansOf } from "../roots-shared.ts";

const RAILS = /\bgem ["']rail(s|ties)["']/;

/** Comments, and lines that only set visibility, are matched to be passed over. */
const SYMBOL =
  /^[ \t]*(?:#|(?:private|protected|public|module_function)\w* +:).*|((?<![:\w]):\w+[?!]?|%i[[(][^\])]*)/gm;
const OPENS_CLASS = /\bdo\b|\{\s*(\|.*\|)?$|^\s*def |\bclass << (?!self\b)/;
const EXAMPLE_GROUP = /^\s*(RSpec\.)?(describe|context|feature|shared_\w+)\b/;

/** Any symbol may be given to `send`. */
function symbols(text: string): Span[] {
  return [...text.matchAll(SYMBOL)].flatMap(({ index, 1: found }): Span[] =>
    found ? [[index, index + found.length]] : [],
  );
}

/** A `def` in a block, as of `Class.new` or `class_eval`, adds to a class that only running the code would show. */
function methodsInBlocks(text: string): Span[] {
  const around: { depth: number; line: string }[] = [];
  return [...text.matchAll(/^([ \t]*)[^\s#].*/gm)].flatMap(({ index, 0: line, 1: indent = "" }): Span[] => {
    while ((around.at(-1)?.depth ?? -1) >= indent.length) around.pop();
    const opener = around.at(-1)?.line ?? "";
    around.push({ depth: indent.length, line });
    const isAdded = /^\s*def /.test(line) && OPENS_CLASS.test(opener) && !EXAMPLE_GROUP.test(opener);
    return isAdded ? [[index, index + line.length]] : [];
  });
}

export const roots: Roots = {
  manifests: ["Gemfile", ".gemspec"],
  entryPoints: (files, project) => [
    ...scripts(files.filter(({ path }) => !/(^|\/)(lib|app)\//.test(path))),
    ...publicApi(
      files.filter(({ path }) => /(^|\/)lib\//.test(path) && manifestsAround(path, [".gemspec"], project).length > 0),
    ),
  ],
  conventions: [
    { name: "script", text: /^if (__FILE__ == \$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME) == __FILE__)/m },
    { name: "Rake", files: /\.rake$/ },
    { name: "Minitest", tests: true, files: /(^|\/)test\//, names: /^(test_|Test|setup$|teardown$)|Test$/ },
    { name: "Minitest", tests: true, signatures: /^class \S+\s*<\s*\S*(Test|TestCase|Spec)$/ },
    {
      name: "Rails",
      manifest: RAILS,
      files: /(^|\/)(config|db|app\/(controllers|helpers|mailers|jobs|channels|policies))\//,
      open: true,
    },
  ],
  testFiles: /_(spec|test)\.rb$/,
  special:
    /^(initialize(_copy|_dup|_clone)?|to_(s|str|a|ary|h|hash|proc|json)|inspect|hash|eql\?|each|call|coerce|method_missing|respond_to_missing\?|const_missing|included|extended|prepended|inherited|marshal_(dump|load)|\W.*)$/,
  // Heredocs, and strings that are one bracketed pattern.
  longStrings: (text) => spansOf(text, /<<[-~](["']?)(\w+)\1[\s\S]*?^[ \t]*\2\r?$|(["'])[({[].{0,300}?[)}\]]\3/gm),
  builtIn:
    /^(Object|Kernel|Module|Class|String|Symbol|Integer|Float|Numeric|Array|Hash|Range|Time|File|Proc|NilClass)$/,
  quotedCode: symbols,
  exposed: methodsInBlocks,
  basesEnrol: true,
  inert: /^/,
  plainBases: /(Error|Exception|Object|Comparable|Enumerable|Singleton|Forwardable)$/,
};
