import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { CLIENTS } from "../../src/operations/setup/clients.ts";
import { launchFor } from "../../src/operations/setup/launch.ts";
import { register, unregister } from "../../src/operations/setup/register.ts";
import { describeSetup, setupClient } from "../../src/operations/setup/setup.ts";
import { withSkill } from "../../src/operations/setup/skill.ts";
import { loadTools } from "../../src/operations/table.ts";
import { folder } from "../workspace/folder.ts";

const read = (root, path) => readFileSync(join(root, path), "utf8");
const actions = ({ changes }) => changes.map(({ path, action }) => `${action} ${path}`);
const ENTRY = { command: "rpgraph", args: ["mcp"] };
const [GEMINI, CODEX] = [CLIENTS.get("gemini"), CLIENTS.get("codex")];

test.each([
  ["claude", ".mcp.json", "mcpServers"],
  ["cursor", ".cursor/mcp.json", "mcpServers"],
  ["vscode", ".vscode/mcp.json", "servers"],
  ["gemini", ".gemini/settings.json", "mcpServers"],
  ["codex", ".codex/config.toml", "mcp_servers"],
])("%s is registered once, and removed again", async (client, file, key) => {
  const directory = folder();
  expect(describeSetup(await setupClient(client, { directory, dryRun: true, note: true }))).toContain(
    `${file} would be created:\n+ `,
  );
  expect(actions(await setupClient(client, { directory, remove: true }))).toEqual([`unchanged ${file}`]);
  expect(readdirSync(directory)).toEqual([]);
  expect(actions(await setupClient(client, { directory }))).toEqual([`created ${file}`]);
  const settings = (client === "codex" ? parseToml : JSON.parse)(read(directory, file));
  expect(settings[key].rpgraph.args).toContain("mcp");
  expect(actions(await setupClient(client, { directory }))).toEqual([`unchanged ${file}`]);
  expect(actions(await setupClient(client, { directory, remove: true }))).toEqual([`deleted ${file}`]);
  expect(existsSync(join(directory, file))).toBe(false);
});

test("a new entry follows the file's indentation, commas and line ends", () => {
  const before = '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"db": {"command": "db"}, // keep\r\n\t},\r\n}';
  const added = '\t\t"rpgraph": {\r\n\t\t\t"command": "rpgraph",\r\n\t\t\t"args": ["mcp"]\r\n\t\t},\r\n';
  expect(register(before, GEMINI, ENTRY)).toBe(before.replace("keep\r\n", `keep\r\n${added}`));
});

test.each([
  [GEMINI, '{\n    "theme": "dark" // why not  \n}\n'],
  [GEMINI, '{\n  "mcpServers": {\n    // "old": {},\n  },\n  "a": [1,\n 2]\n}'],
  [GEMINI, '{\n  "mcpServers": {\n    "db": { "url": "http://x" } /* , */\n  }\n}\n'],
  [CODEX, '# mine\r\nmodel = "m" # why\r\n\r\n[mcp_servers.db]\r\ncommand = "db"\r\n'],
  [CODEX, 'prompt = """\n[mcp_servers.rpgraph]\ncommand = "x"\n"""\nsince = 2024-01-01'],
])("adding and removing gives the same bytes back: %#", (client, before) => {
  const added = register(before, client, ENTRY);
  expect(added).not.toBe(before);
  expect(unregister(added, client)).toBe(before);
});

test("no comment or setting is lost, wherever comments and commas stand", () => {
  const gaps = fc.array(fc.constantFrom("", " ", "\n  ", " // c,}\n", "/* c, */", "\r\n\t"), {
    minLength: 12,
    maxLength: 12,
  });
  const members = fc.shuffledSubarray(['"a":{}', '"b":{"x":1}', '"rpgraph":{"command":"old"}']);
  const comments = (text) => text.match(/ c,/g)?.length ?? 0;
  fc.assert(
    fc.property(gaps, members, fc.boolean(), (spaces, list, trailing) => {
      const tokens = list.flatMap((member, index) => (trailing || index < list.length - 1 ? [member, ","] : [member]));
      const before = ["{", '"n":1,', '"mcpServers":{', ...tokens, "}", "}"]
        .map((token, index) => token + spaces[index])
        .join("");
      const { rpgraph: _, ...others } = parseJson(before).mcpServers;
      const added = register(before, GEMINI, ENTRY);
      const removed = unregister(added, GEMINI);
      expect(parseJson(added)).toEqual({ n: 1, mcpServers: { ...others, rpgraph: ENTRY } });
      expect(parseJson(removed).mcpServers ?? {}).toEqual(others);
      expect([comments(added), comments(removed)]).toEqual([comments(before), comments(before)]);
      if (!trailing) expect(() => JSON.parse(removed.replace(/\/\/.*|\/\*.*?\*\//g, ""))).not.toThrow();
    }),
    { seed: 10, numRuns: 500 },
  );
});

test("an old entry gets the new command and keeps what the user added", () => {
  const before =
    '[mcp_servers."rpgraph"]\n  command = "/o#ld" # why\nargs = [\n  "x",\n]\n[mcp_servers.rpgraph.env]\nA = "1"\n\n# next\n[other]\n';
  expect(register(before, CODEX, ENTRY)).toBe(before.replace("/o#ld", "rpgraph").replace('[\n  "x",\n]', '["mcp"]'));
  expect(unregister(before, CODEX)).toBe("\n# next\n[other]\n");
  expect(register('{"mcpServers":{"rpgraph":{"command":"old","env":{"A":"1"}}}}', GEMINI, ENTRY)).toBe(
    '{"mcpServers":{"rpgraph":{"command":"rpgraph","env":{"A":"1"}, "args": ["mcp"]}}}',
  );
});

test.each([
  ["claude", ".mcp.json", '{\n"a": 1\n"b": 2}', "line 3 is not valid JSON: comma expected"],
  ["claude", ".mcp.json", "[]", "not a JSON object"],
  ["claude", ".mcp.json", '{"mcpServers": []}', "not a table of servers"],
  ["claude", ".mcp.json", '{"mcpServers": {}, "mcpServers": {"a": {}}}', "repeated key"],
  ["claude", ".mcp.json", '{"mcpServers": {"rpgraph": {"url": "x"}}}', "remote server"],
  ["claude", "CLAUDE.md", "<!-- rpgraph:start -->\nMy own rules\n", "or neither"],
  ["codex", ".codex/config.toml", "a = 1\nb = ", "line 2 is not valid TOML"],
  ["codex", ".codex/config.toml", 'mcp_servers = { db = { command = "db" } }', "inline table"],
])("changes nothing for %s when %s is %j", async (client, file, content, message) => {
  const directory = folder({ [file]: content });
  await expect(setupClient(client, { directory, note: true })).rejects.toThrow(message);
  expect(read(directory, file)).toBe(content);
  expect(readdirSync(directory)).toHaveLength(1);
});

test("a file keeps its encoding and permissions, and a dry run shows no other server", async () => {
  const bytes = Buffer.from(
    '\uFEFF{\n  "mcpServers": {\n    "db": { "env": { "KEY": "secret" } }\n  }\n}\n',
    "utf16le",
  );
  const directory = folder({ ".mcp.json": bytes });
  const file = join(directory, ".mcp.json");
  chmodSync(file, 0o600);
  expect(JSON.stringify(await setupClient("claude", { directory }))).not.toContain("secret");
  expect(readFileSync(file, "utf16le")).toContain('"rpgraph"');
  await setupClient("claude", { directory, remove: true });
  expect([readFileSync(file), statSync(file).mode & 0o777]).toEqual([bytes, 0o600]);
});

test.each(["# Rules\r\n\r\nBe brief.\r\n", "Be brief."])(
  "the note is added once to %j, and goes with its last reader",
  async (rules) => {
    const directory = folder({ "AGENTS.md": rules });
    symlinkSync("AGENTS.md", join(directory, "CLAUDE.md"));
    for (const client of ["claude", "codex"]) await setupClient(client, { directory, note: true });
    await setupClient("codex", { directory, remove: true });
    expect(read(directory, "AGENTS.md").match(/rpgraph:start/g)).toHaveLength(1);
    await setupClient("claude", { directory, remove: true });
    expect(read(directory, "AGENTS.md")).toBe(rules);
    expect(lstatSync(join(directory, "CLAUDE.md")).isSymbolicLink()).toBe(true);
  },
);

test("a link out of the project is refused, and a mistyped client gets a suggestion", async () => {
  const [directory, outside] = [folder(), folder()];
  symlinkSync(outside, join(directory, ".cursor"));
  await expect(setupClient("cursor", { directory })).rejects.toMatchObject({ code: "unsafe_path" });
  expect(readdirSync(outside)).toEqual([]);
  await expect(setupClient("claude-code", { directory })).rejects.toThrow("Did you mean claude?");
});

test("the command fits the way rpgraph was installed", () => {
  const project = folder({ "node_modules/rpgraph/dist/cli.js": "" });
  const system = folder({ "clone/cli.js": "", "bin/.keep": "", "node_modules/.bin/.keep": "", "other/rpgraph": "" });
  const cli = join(system, "clone/cli.js");
  for (const bin of ["bin", "node_modules/.bin"]) symlinkSync(cli, join(system, bin, "rpgraph"));
  const launch = (client, changes, ...folders) => {
    const searchPath = folders.map((name) => join(system, name)).join(delimiter);
    const { command, args } = launchFor(project, CLIENTS.get(client), {
      node: "/node",
      cli,
      searchPath,
      platform: "linux",
      ...changes,
    });
    return [command, ...args].join(" ").replaceAll(CLIENTS.get("vscode").folderVariable, "PROJECT");
  };
  const local = { cli: join(project, "node_modules/rpgraph/dist/cli.js") };
  expect(launch("claude", {}, "bin")).toBe("rpgraph mcp");
  expect(launch("cursor", {}, "bin")).toBe("rpgraph mcp -C PROJECT");
  expect(launch("claude", local)).toBe("npx --no-install rpgraph mcp");
  expect(launch("vscode", local)).toBe("node PROJECT/node_modules/rpgraph/dist/cli.js mcp -C PROJECT");
  expect(launch("claude", {}, "node_modules/.bin")).toBe(`/node ${cli} mcp`);
  expect(launch("claude", {}, "other", "bin")).toBe(`/node ${cli} mcp`);
  expect(launch("claude", { platform: "win32" }, "bin")).toBe(`/node ${cli} mcp`);
});

test("a CLAUDE.md that is made for the note imports AGENTS.md, and one of the user's own does not", async () => {
  const directory = folder({ "AGENTS.md": "Be brief.\n" });
  await setupClient("claude", { directory, note: true });
  expect(read(directory, "CLAUDE.md")).toMatch(/^@AGENTS\.md$/m);
  expect(actions(await setupClient("claude", { directory, remove: true }))).toContain("deleted CLAUDE.md");
  const own = folder({ "AGENTS.md": "Be brief.\n", "CLAUDE.md": "Be thorough.\n" });
  await setupClient("claude", { directory: own, note: true });
  expect(read(own, "CLAUDE.md")).not.toContain("AGENTS.md");
});

test.each([...CLIENTS])("%s gets a skill, which is removed again with its folder", async (client, { skills }) => {
  const directory = folder();
  const path = `${skills}/rpgraph/SKILL.md`;
  expect(actions(await setupClient(client, { directory, skill: true }))).toContain(`created ${path}`);
  const [, frontMatter] = read(directory, path).split("---\n");
  expect(parseYaml(frontMatter)).toEqual({ name: "rpgraph", description: expect.stringMatching(/^.{50,1024}$/) });
  expect(actions(await setupClient(client, { directory, skill: true }))).toContain(`unchanged ${path}`);
  expect(actions(await setupClient(client, { directory, remove: true }))).toContain(`deleted ${path}`);
  expect(readdirSync(join(directory, skills))).toEqual([]);
});

test("a skill of the user's own is neither replaced nor removed", async () => {
  const path = ".claude/skills/rpgraph/SKILL.md";
  const directory = folder({ [path]: "Mine\n" });
  await expect(setupClient("claude", { directory, skill: true })).rejects.toThrow(/setup did not write/);
  expect(existsSync(join(directory, ".mcp.json"))).toBe(false);
  await setupClient("claude", { directory, remove: true });
  expect(read(directory, path)).toBe("Mine\n");
});

test("the skill names only tools and parameters that exist", async () => {
  const known = (await loadTools()).flatMap(({ name, input }) => [name, ...Object.keys(input.shape)]);
  const table = withSkill("").match(/^\|.*/gm).join("\n");
  const named = [...table.matchAll(/`([a-z_]+)(?:: [^`]*)?`/g)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});
