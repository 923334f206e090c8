import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../repo.ts";

const name = fc.constantFrom("a", "b", "c");
const type = fc.constantFrom("A", "B", "C");
const module = fc.constantFrom("m", "n", "o");

// Few names, so that statements in different files meet: as imports, bases, return types, arguments and cycles.
const STATEMENTS = {
  py: (f, g, T, U, m) => [
    `from ${m} import ${f}`,
    `from ${m} import ${T} as ${U}`,
    `from ${m} import *`,
    `import ${m}\n${m}.${f}().${g}()`,
    `def ${f}(x=None):\n    return ${T}()`,
    `def ${f}(x):\n    return x.${g}()`,
    `${f}(${T}()).${g}()`,
    `class ${T}(${U}):\n    def ${f}(self):\n        return self.${g}()`,
    `class ${T}:\n    def __init__(self):\n        self.${f} = ${U}()\n    def ${g}(self):\n        self.${f}.${g}()`,
    `${f} = ${T}()`,
  ],
  ts: (f, g, T, U, m) => [
    `import { ${f}, ${T} } from "./${m}";`,
    `export * from "./${m}";`,
    `export { ${f} as ${g} } from "./${m}";`,
    `export function ${f}(): ${T} { return ${g}().${f}(); }`,
    `export class ${T} extends ${U} { ${f}() { return this.${g}(); } }`,
    `export interface ${T} { ${f}(): ${U} }`,
    `export const ${f} = new ${T}(); ${f}.${g}();`,
  ],
  go: (f, g, T, U) => [
    `type ${T} struct { ${U} }`,
    `type ${T} interface { ${f}() }`,
    `func (x ${T}) ${f}() { x.${g}() }`,
    `func ${f}() ${T} { ${g}().${f}(); return ${U}{} }`,
  ],
  java: (f, g, T, U) => [
    `class ${T} extends ${U} { ${U} ${f}() { return ${g}().${f}(); } }`,
    `interface ${T} { ${U} ${f}(); }`,
    `class ${T} { void ${f}(${U} x) { x.${g}(); new ${U}(); } }`,
  ],
  h: (f, g, T, U, m) => [
    `#include "${m}.h"`,
    `#include "${m}.h"\nint ${f}(void) { return ${g}(); }`,
    `static int ${f}(void) { return ${g}(); }`,
    `int ${f}(void);`,
    `#define ${T} ${f}()`,
    `struct ${T} { struct ${U} *${f}; };`,
  ],
  rb: (f, g, T, U, m) => [
    `require_relative "${m}"`,
    `class ${T}\n  def ${f}\n    ${g}\n  end\nend`,
    `class ${T} < ${U}\n  def ${f}\n    super\n  end\nend`,
    `class ${T}\n  include ${U}\nend`,
    `module ${T}\n  def ${f}\n    ${U}.new.${g}\n  end\nend`,
  ],
  cs: (f, g, T, U) => [
    `partial class ${T} { ${U} ${f}() { return ${g}().${f}(); } }`,
    `partial class ${T} : ${U} { }`,
    `interface ${T} { ${U} ${f}(); }`,
    `static class X${T} { static void ${f}(this ${U} x) { x.${g}(); new ${T}(); } }`,
  ],
  kt: (f, g, T, U) => [
    `open class ${T} : ${U}() { fun ${f}(): ${U} = ${g}().${f}() }`,
    `fun ${T}.${f}() { ${g}() }`,
    `fun ${f}(): ${T} { ${U}().${g}(); return ${T}() }`,
  ],
  php: (f, g, T, U) => [
    `class ${T} extends ${U} { function ${f}(): ${U} { return $this->${g}()->${f}(); } }`,
    `trait ${T} { function ${f}() { $this->${g}(); } }`,
    `class ${T} { use ${U}; }`,
    `function ${f}() { ${g}(); (new ${T}())->${g}(); }`,
  ],
  rs: (f, g, T, U, m) => [
    `use crate::${m}::*;`,
    `pub use crate::${m}::${T};`,
    `pub struct ${T};`,
    `pub fn ${f}() -> ${T} { crate::${m}::${g}().${f}() }`,
    `impl crate::${m}::${T} { pub fn ${f}(&self) -> ${U} { self.${g}() } }`,
  ],
};
/** Files that never change, without which the others would not meet. */
const FIXED = {
  rs: { "Cargo.toml": '[package]\nname = "p"\n[lib]\npath = "lib.rs"\n', "lib.rs": "mod m;\nmod n;\nmod o;\n" },
};
const HEADERS = { kt: "package p\n", php: "<?php\n", go: "package p\n", java: "package p;\n" };

const statement = (ending) =>
  fc.tuple(name, name, type, type, module, fc.nat()).map(([f, g, T, U, m, pick]) => {
    const choices = STATEMENTS[ending](f, g, T, U, m);
    return choices[pick % choices.length];
  });
const edit = (ending) =>
  fc.record({
    path: module.map((m) => `${m}.${ending}`),
    action: fc.constantFrom("add", "add", "add", "add", "prepend", "drop", "delete"),
    text: statement(ending),
  });

async function facts(repository) {
  const { nodes, edges } = await repository.export();
  const { results } = await repository.search("a b c", { mode: "features", limit: 100 });
  return {
    nodes: nodes.filter((node) => !node.id.startsWith("feature:")),
    edges: edges.filter((edge) => edge.kind !== "composes"),
    calls: (await repository.status()).calls,
    found: results.filter((node) => !node.id.startsWith("feature:")).map(({ id }) => id),
  };
}

test.each(Object.keys(STATEMENTS))(
  "after any edits to .%s files, the updated graph equals a fresh one",
  async (ending) => {
    let edgesSeen = 0;
    const steps = fc.array(fc.array(edit(ending), { minLength: 1, maxLength: 4 }), { minLength: 6, maxLength: 10 });
    const property = fc.asyncProperty(steps, async (sequence) => {
      const updated = await project(FIXED[ending]);
      const files = {};
      for (const edits of sequence) {
        for (const { path, action, text } of edits) {
          const old = files[path] ?? [];
          files[path] = { add: [...old, text], prepend: [text, ...old], drop: old.slice(1), delete: null }[action];
        }
        const texts = Object.fromEntries(
          Object.entries(files).map(([path, parts]) => [
            path,
            parts && `${HEADERS[ending] ?? ""}${parts.join("\n")}\n`,
          ]),
        );
        updated.write(texts);
        const fresh = await project({ ...FIXED[ending], ...texts });
        const expected = await facts(fresh.repository);
        await fresh.repository.close();
        expect(await facts(updated.repository)).toEqual(expected);
        edgesSeen += expected.edges.filter((edge) => edge.kind === "depends_on").length;
      }
    });
    await fc.assert(property, { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 12), endOnFailure: true });
    expect(edgesSeen).toBeGreaterThan(20);
  },
);
