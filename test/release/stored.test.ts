// What users stored with a release opens whole: settings, features, maps, pins, packs, blueprints and exports.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import {
  digests,
  FIXTURES,
  NOTES_PASSPHRASE,
  openWorkspace,
  RELEASES,
  readJson,
  readJsonLines,
  writeFiles,
} from "./workspace.ts";

const FEATURES = ".rpgraph/features.jsonl";
const MAP = ".rpgraph/map.jsonl";
/** Text that is not Unicode may be decoded in another way, so its features are kept but may be stale. */
const mayBeStale = (id) => id.startsWith("encodings/latin1.py");
const nodesOf = (lines) =>
  Object.fromEntries(lines.filter(({ type }) => type === "node").map((node) => [node.id, node]));
const edgesOf = (lines) => lines.filter(({ type }) => type === "edge");

describe.each(RELEASES)("what %s stored", (release) => {
  const fixtures = join(FIXTURES, release);
  const stored = readJson(fixtures, "stored.json");
  const originals = digests(join(fixtures, "project"));
  const [header, ...records] = readJsonLines(fixtures, "project", FEATURES);
  const exported = nodesOf(readJsonLines(fixtures, "export.jsonl"));
  const current = records.filter(({ id, old }) => !old && id in exported);

  const workspace = openWorkspace(fixtures, resolve("dist/cli.js"));
  afterAll(workspace.remove);

  /** The fixtures as recorded. Only the index outlasts a test, since loading every grammar is most of the cost. */
  function open() {
    const { folder, root } = workspace;
    const clear = (parent, kept) => {
      for (const name of readdirSync(parent)) if (name !== kept) rmSync(join(parent, name), { recursive: true });
    };
    clear(folder, "project");
    clear(root, ".rpgraph");
    clear(join(root, ".rpgraph"), "cache");
    cpSync(fixtures, folder, { recursive: true });
    return workspace;
  }

  function expectFeatures(lines) {
    const nodes = nodesOf(lines);
    const found = current.map(({ id }) => {
      const { features, origin, stale = false } = nodes[id] ?? {};
      return { id, features, origin, stale: stale && !mayBeStale(id) };
    });
    expect(found.length).toBeGreaterThan(0);
    expect(found).toEqual(current.map(({ id, features }) => ({ id, features, origin: "model", stale: false })));
  }

  function expectMap(lines, file) {
    const nodes = nodesOf(lines);
    const places = new Set(edgesOf(lines).map(({ kind, from, to }) => `${from} ${kind} ${to}`));
    for (const { id, place, features, origin } of readJsonLines(fixtures, file).slice(1)) {
      if (place) expect(places).toContain(`feature:${place} composes ${id}`);
      else expect(nodes[id], id).toMatchObject(origin === "model" ? { features, origin } : { origin });
    }
  }

  test("the project's settings apply", () => {
    const { json } = open();
    const { languages, skipped } = json(["status"]);
    expect(languages).toEqual(stored.languages);
    for (const { path } of stored.skipped) expect(skipped).toContainEqual(expect.objectContaining({ path }));
    expect(JSON.stringify(json(["id", "main.py->FUNCTION->main"]))).toContain("example.com/acme/shop");
  });

  test("the user's model settings apply", async () => {
    const { folder, root, env, cliPath } = open();
    const models = [];
    const server = createServer(async (request, response) => {
      models.push(JSON.parse(Buffer.concat(await request.toArray()).toString()).model);
      response.writeHead(401).end("{}");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const settings = readFileSync(join(folder, "model-settings.toml"), "utf8");
    writeFiles(folder, { "rpgraph/model.toml": settings.replace(":9/", `:${server.address().port}/`) });
    rmSync(join(root, FEATURES));
    await once(execFile(process.execPath, [cliPath, "lift", "shop/money.py"], { cwd: root, env }), "close");
    expect(models).toContain("sample");
  });

  // Either hash keeps a file's or a class's features fresh, so each is also tried without the other.
  test.each([
    ["as stored", (record) => record],
    ["by the canonical hash alone", ({ shape, ...record }) => record],
    ["by the hash of the outline alone", (record) => (record.shape ? { ...record, hash: "0".repeat(16) } : record)],
  ])("features in every language and encoding are fresh, %s", (name, change) => {
    const { root, json } = open();
    const lines = [header, ...records.map(change)].map((line) => `${JSON.stringify(line)}\n`);
    if (name !== "as stored") writeFiles(root, { [FEATURES]: lines.join("") });
    expectFeatures(json(["export"]));
  });

  test("saving an answer keeps every stored one", () => {
    const { folder, root, json } = open();
    writeFiles(root, { "shop/added.py": "def added():\n    return 41 + 1\n" });
    const { units } = json(["lift", "--next", "shop/added.py"]);
    writeFiles(folder, { "answers.txt": `${units[0].revision} give answer\n` });
    expect(json(["lift", "--submit", "../answers.txt"]).accepted).toBe(1);
    const saved = readJsonLines(root, FEATURES);
    for (const { id, features } of records) expect(saved).toContainEqual(expect.objectContaining({ id, features }));
  });

  test("a model's map holds", () => {
    expectMap(open().json(["export"]), `project/${MAP}`);
  });

  test("a derived map holds", () => {
    const { folder, root, json } = open();
    rmSync(join(root, FEATURES));
    cpSync(join(folder, "derived-map.jsonl"), join(root, MAP));
    expectMap(json(["export"]), "derived-map.jsonl");
  });

  test("the pin passes its check, catches growth, and moves with its log intact", () => {
    const { root, run, json } = open();
    const log = readJsonLines(root, ".rpgraph/reach-log.jsonl").slice(1);
    expect(json(["reach", "--check"]).unreached).toEqual(stored.unreached);
    writeFiles(root, { "shop/added.py": "def _added():\n    pass\n" });
    expect(run(["reach", "--check"]).status).toBe(1);
    json(["reach", "--pin", "--allow-growth", "--reason", "more"]);
    json(["reach", "--check"]);
    expect(readJsonLines(root, ".rpgraph/reach-log.jsonl").slice(1, log.length + 1)).toMatchObject(log);
  });

  test("the pin of an exported graph passes its check", () => {
    const check = ["reach", "--graph", "../export.jsonl", "--config", "../graph-settings.toml", "--check"];
    expect(open().run(check)).toMatchObject({ status: 0 });
  });

  test.each(["export.jsonl", "export-compact.jsonl", "export-uri.jsonl"])("%s opens whole", (name) => {
    const lines = readJsonLines(fixtures, name);
    const opened = open().json(["export", "--graph", `../${name}`]);
    expect(nodesOf(opened)).toMatchObject(nodesOf(lines));
    expect(edgesOf(opened)).toMatchObject(edgesOf(lines));
  });

  test.each(["plain.rpgpack", "sealed.rpgpack", "no-notes.rpgpack"])("%s gives back all that it holds", (name) => {
    const { folder, json } = open();
    json(["unpack", `../${name}`, "-o", "../out"]);
    const out = join(folder, "out");
    expect(digests(out)).toEqual(stored.restored[name]);
    // No model placed the tests, so a pack without notes derived their places again.
    const body = (...path) =>
      readJsonLines(...path)
        .slice(1)
        .filter(({ place }) => !place?.startsWith("Tests/"));
    for (const file of [FEATURES, MAP]) {
      expect(body(out, file)).toMatchObject(body(fixtures, "project", file));
    }
    expectFeatures(readJsonLines(out, ".rpgraph/graph.jsonl"));
  });

  test("the notes passphrase opens a pack's notes", () => {
    const { json } = open();
    const variables = { RPGRAPH_PASSPHRASE: undefined, RPGRAPH_NOTES_PASSPHRASE: NOTES_PASSPHRASE };
    for (const { args, answer } of stored.notes) {
      expect(json(["notes", ...args, "--pack", "../sealed.rpgpack"], variables)).toMatchObject(answer);
    }
  });

  test.each(["blueprint.json", "blueprint-kept.json"])("%s gives the same skeleton, byte for byte", (name) => {
    const { folder, json } = open();
    json(["rebuild", "--skeleton", "--from", `../${name}`, "-o", "../out"]);
    expect(digests(join(folder, "out"))).toEqual(stored.restored[name]);
  });

  test("a new pack and a new blueprint keep the exact bytes of every encoding", () => {
    const { folder, json } = open();
    json(["pack", "-o", "../new.rpgpack"]);
    json(["unpack", "../new.rpgpack", "-o", "../unpacked"]);
    json(["plan", "shop", "--keep-rest", "-o", "../new.json"]);
    json(["rebuild", "--skeleton", "--from", "../new.json", "-o", "../rebuilt"]);
    const expected = Object.fromEntries(Object.entries(originals).filter(([path]) => path.startsWith("encodings/")));
    expect(digests(join(folder, "unpacked"))).toMatchObject(expected);
    expect(digests(join(folder, "rebuilt"))).toMatchObject(expected);
  });
});
