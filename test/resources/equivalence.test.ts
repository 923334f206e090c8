import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../repo.ts";

const view = (name, type) =>
  `from flask import Flask, render_template\nfrom models import A, B\napp = Flask("a")\n@app.get("/${type}")\n` +
  `def page():\n    open("data/x.json"); env("POOL_SIZE")\n    return render_template("${name}.html", item=${type}())\n`;

/** Each file has a few versions, which meet through names, types, templates and settings. */
const VERSIONS = {
  "models.py": ["class A:\n    def f(self): ...\nclass B:\n    def g(self): ...\n", "class A:\n    def g(self): ...\n"],
  "one.py": [view("a", "A"), view("a", "B"), view("b", "A")],
  "two.py": [view("b", "B"), view("a", "A")],
  "templates/a.html": ["{{ item.f }} {% include 'b.html' %}", "{{ item.g }} <a href='/A'>{% if x %}", "plain"],
  "templates/b.html": ["{{ item.g }} {{ url_for('page') }}", "plain words", "\0\0\0\0"],
  "data/x.json": ["{}", '{\n"POOL_SIZE": 1 }'],
  ".env": ["POOL_SIZE=1", "OTHER=1"],
  "app/note.rb": ["class Note\n  def f; end\nend\n", "class Note\n  def g; end\nend\n"],
  "app/views/notes/show.html.erb": ["<%= render 'card', it: @note %>", "<% def own; end %><%= own + @note.g %>"],
  "app/views/notes/_card.html.erb": ["<%= it.f %>", "<%= it.g %>"],
};

async function answers(repository) {
  const { nodes, edges } = await repository.export();
  const isPlace = (id) => id.startsWith("feature:");
  const methods = nodes.filter(({ kind }) => kind === "method").map(({ id }) => id);
  const fetched = methods.length > 0 ? (await repository.fetch(methods)).results : [];
  return {
    nodes: nodes.filter(({ id }) => !isPlace(id)),
    edges: edges.filter(({ from }) => !isPlace(from)),
    possible: fetched.map(({ possible }) => possible),
    found: (await repository.search("item plain pool", { limit: -1 })).results.filter(({ id }) => !isPlace(id)),
    unsearched: (await repository.status()).unsearched,
  };
}

test("after any edits to resources and to the code around them, the updated graph equals a fresh one", async () => {
  const paths = Object.keys(VERSIONS);
  const edits = fc.array(fc.tuple(fc.constantFrom(...paths), fc.nat(3)), { minLength: 1, maxLength: 3 });
  let edgesSeen = 0;
  const property = fc.asyncProperty(fc.array(edits, { minLength: 8, maxLength: 10 }), async (sequence) => {
    const files = Object.fromEntries(paths.map((path) => [path, VERSIONS[path][0]]));
    const updated = await project(files);
    await updated.repository.index();
    for (const step of sequence) {
      const changes = Object.fromEntries(step.map(([path, version]) => [path, VERSIONS[path][version] ?? null]));
      updated.write(changes);
      const fresh = await project(Object.assign(files, changes));
      const expected = await answers(fresh.repository);
      await fresh.repository.close();
      expect(await answers(updated.repository)).toEqual(expected);
      edgesSeen += expected.edges.filter(({ basis }) => basis === "framework").length;
    }
  });
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 6), endOnFailure: true });
  expect(edgesSeen).toBeGreaterThan(100);
});
