import { expect, test } from "vitest";
import { z } from "zod";
import { validate } from "../../src/workspace/explain.ts";
import { loadSettings, parseSettings } from "../../src/workspace/settings.ts";
import { folder, write } from "./folder.ts";

const FILE = ".rpgraph/config.toml";
const TEXT =
  'version = 1\nexclude = ["é/"]\nmax_file_bytes = 1_000\n[extensions]\n"*.inc" = "PHP"\npyx = "python"\n[reach]\nany = 1\n';

test.each([
  ["plain", TEXT],
  ["BOM and CRLF", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
])("reads settings saved as %s", async (_, content) => {
  expect(await loadSettings(folder({ [FILE]: content }))).toEqual({
    include: [],
    exclude: ["é/"],
    extensions: { ".inc": "php", ".pyx": "python" },
    maxFileBytes: 1000,
    driftThreshold: 0.5,
    reach: { any: 1 },
    text: TEXT,
  });
});

test("settings are parsed again only when their text changes", async () => {
  const root = folder();
  expect((await loadSettings(root)).text).toBe("");
  write(root, { [FILE]: "drift_threshold = 0.1" });
  expect(await loadSettings(root)).toBe(await loadSettings(root));
  write(root, { [FILE]: "drift_threshold = 0.2" });
  expect((await loadSettings(root)).driftThreshold).toBe(0.2);
});

test.each([
  ["exlude = []", '"exlude" is not a setting. Did you mean "exclude"?'],
  ["colour = 1", "The settings here are version, include, exclude"],
  ['include = "src"', '"include" must be a list.'],
  ['exclude = ["a", 1]', '"exclude[1]" must be text in quotes.'],
  ['exclude = [""]', "must not be empty"],
  ["drift_threshold = 50", '"drift_threshold" must be at most 1.'],
  ["max_file_bytes = 1.5", "must be a whole number"],
  ['[extensions]\n"a/b" = "c"', "is not an extension"],
  ['[extensions]\nauthority = "example.com/a"', '"authority" stands under [extensions]'],
  ["version =\u00A01", "no-break space"],
  ['version = "1"', '"version" must be a number, without quotes.'],
  ['drift_threshold = "0.4"', "without quotes"],
  ["```toml\nversion = 1\n```", "line 1: not valid TOML (illegal character in key). The line is a Markdown fence"],
  ["version = 2\nfuture = 1", "Upgrade rpgraph"],
  ["\ninclude = [src]", "my.toml, line 2: not valid TOML"],
])("%j is explained", async (text, message) => {
  await expect(parseSettings(text, "my.toml")).rejects.toThrow(message);
});

test("a mistyped key is found deep in any schema", () => {
  const schema = z.strictObject({
    channel: z.array(z.strictObject({ name: z.string(), mode: z.enum(["strict"]) })).default([]),
  });
  expect(() => validate(schema, { channel: [{ nmae: "a", mode: "stirct" }] }, "my.toml", ["reach"])).toThrow(
    'my.toml: "reach.channel[0].nmae" is not a setting. Did you mean "name"? "reach.channel[0].name" is missing: it must be text in quotes. ' +
      '"reach.channel[0].mode" must be "strict". Did you mean "strict"?',
  );
});
