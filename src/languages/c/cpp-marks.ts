// Tells C++ from C, since a `.h` file may be in either.

const LINE_MARKS =
  /^[ \t]*(namespace(\s+[\w:]+)?\s*\{|template\s*<|class\s+\w+[\w \t]*(;|:|\s*\{)|using\s+(namespace\s|\w+\s*=)|(public|private|protected)\s*:|#\s*include\s*<[a-z_]+>)|^[^*/\n]*\bstd::/m;

const NOT_CODE =
  /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|\/\/.*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|^[ \t]*#(?:\\\r?\n|.)*/gm;

const CODE_MARKS = new RegExp(
  [
    String.raw`\bvirtual [\w~]|\benum (?:class|struct) \w|\boperator ?(?:[-+*/<>=!]{1,3}|\(\)|\[\]) ?\([^)]*\) ?(?:const|\{)`,
    String.raw`\bstruct \w+\s*(?:final\b|:\s*[A-Za-z])|\w::[A-Za-z_~]\w*[ (<;*&](?![^[\n]{0,80}\]\])`,
    // A reference as a parameter.
    String.raw`[(,]\s*(?:const \w+ ?& ?\w*|[A-Z]+[a-z]\w*(?:& | &)\w+)[,)]`,
  ].join("|"),
);

/** A method, a constructor or a field with a value. Macros in capitals and pointers to functions look much like them. */
const CPP_MEMBER =
  /(?:^|;)\s*(?:(?:\w+[\s*&]+){1,4}(?!__)[A-Z_]*[a-z]\w*\s*\((?![*^])[^;]*\)\s*(?:const\s*)?(?:;|$)|(?:\w+[\s*]+){1,4}\w+\s*=)/;

const STRUCT = /\b(?:struct|union)\s+(\w+)\s*\{([^{}]*)/g;

function hasCppMember(code: string): boolean {
  for (const [, name = "", members = ""] of code.matchAll(STRUCT)) {
    if (
      CPP_MEMBER.test(members) ||
      members.split(/;\s*|^\s*/).some((each) => each.replace(/^(explicit |~)/, "").startsWith(`${name}(`))
    )
      return true;
  }
  return false;
}

let last: [text: string, isCpp: boolean] | undefined;

/** Each step of reading a file asks, so the last answer is kept. */
export function looksLikeCpp(text: string): boolean {
  if (last?.[0] !== text) {
    const code = LINE_MARKS.test(text) ? undefined : text.replace(NOT_CODE, "");
    last = [text, code === undefined || CODE_MARKS.test(code) || hasCppMember(code)];
  }
  return last[1];
}
