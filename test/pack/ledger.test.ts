import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSource } from "../../src/languages/parse.ts";
import { restoreFiles } from "../../src/operations/pack/code.ts";
import { LINK_BYTES, readNotes } from "../../src/operations/pack/ledger.ts";
import { Reader, readSection } from "../../src/operations/pack/sections.ts";
import { SAMPLES } from "../languages/samples.ts";
import { channels, keys } from "./channels.ts";

const ALL = Object.entries(SAMPLES);

async function roundTrip(sources, notes = true) {
  const { files, ledger, unsplit } = await channels(sources, notes);
  return { restored: restoreFiles(files, ledger, keys.link).map((file) => file.bytes), unsplit };
}

test.each([
  ["as written", (text) => Buffer.from(text)],
  ["with CRLF and a BOM", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["with mixed line ends", (text) => Buffer.from(text.replace(/(\n.*)\n/g, "$1\r\n"))],
  ["in UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["in Latin-1", (text) => Buffer.from(text.replace("SECRET", "SECRÈT"), "latin1")],
  ["cut short", (text) => Buffer.from(text.slice(0, -9))],
  ["empty", () => Buffer.alloc(0)],
])("every language is split and restored exactly %s", async (_, change) => {
  const sources = ALL.map(([language, text]) => [language, change(text)]);
  expect(await roundTrip(sources)).toEqual({ restored: sources.map(([, bytes]) => bytes), unsplit: [] });
});

test("any bytes are restored exactly", async () => {
  const piece = fc.oneof(
    fc.constantFrom("\r", "\r\n", "\n\t", '"', "'", "/*", "#", "//", "\\\n", "\f", "\0", "\x1e", "`${", ")", "\u2028"),
    fc.uint8Array({ maxLength: 3 }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(5), piece), { maxLength: 5 });
  const property = fc.asyncProperty(fc.constantFrom(...ALL), edits, async ([language, text], changes) => {
    let bytes = Buffer.from(text);
    for (const [place, removed, added] of changes) {
      const at = place % bytes.length;
      bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
    }
    expect((await roundTrip([[language, bytes]])).restored).toEqual([bytes]);
  });
  await fc.assert(property, { seed: 8, numRuns: Number(process.env.RUNS ?? 300) });
}, 120_000);

test.each(ALL)("without notes, %s is valid code with the same hash and no comment", async (language, text) => {
  const { restored, unsplit } = await roundTrip([[language, text]], false);
  const plain = restored[0].toString();
  const { hash, broken } = (await parseSource(language, plain)).outline;
  expect({ hash, broken, unsplit }).toEqual({
    hash: (await parseSource(language, text)).outline.hash,
    broken: false,
    unsplit: [],
  });
  expect(plain).not.toContain("SECRET");
});

test("a body that is only a docstring becomes pass, also in a file that does not parse", async () => {
  const text = 'def f(a,b):\n\t"""Doc."""  # c\n';
  const { restored } = await roundTrip(
    [
      ["python", text],
      ["python", `${text}x = = 1\n`],
    ],
    false,
  );
  expect(restored.map(String)).toEqual(["def f(a, b):\n    pass\n", "def f(a,b):\n\tpass   \nx = = 1\n"]);
});

test("reformatting and editing comments leave the stream as it is", async () => {
  const { files } = await channels([
    ["python", "def f(a):\n  'One.'\n  return {'k':a} # x\n"],
    ["python", '# y\r\ndef f(\r\n    a,\r\n):\r\n    """Two."""\r\n    return {"k": a}\r\n'],
  ]);
  expect(files[0].content).toEqual(files[1].content);
});

test("the ledger holds no code, and the code holds no notes", async () => {
  const { files, ledger } = await channels([
    ["python", `def hidden():\n  # told\n  return F'hidden{a}', U'hid\\'den', '''hidden\n'''\n`],
    ["tsx", "const hidden = <a b='hidden'>\n  hidden\n  words\n</a> // told\n"],
    ["python", "hidden = '\x1e'\n"],
  ]);
  const reader = new Reader(ledger);
  const index = readSection(reader);
  reader.take(LINK_BYTES * files.length);
  const plain = [index, ...Array.from({ length: 6 }, () => readSection(reader))].join();
  expect(plain).toContain("told");
  expect(plain).not.toMatch(/hid|den|words/);
  expect(files.map((file) => file.content).join()).not.toContain("told");
});

test("notes are typed, point at tokens, and are stored once", async () => {
  const text = "/* a */\nlet b = 1 // c\n// d\n// e\nf()\n";
  const [first, second] = readNotes(
    new Reader(
      (
        await channels([
          ["javascript", text],
          ["javascript", text],
        ])
      ).ledger,
    ),
  );
  expect(first.notes).toEqual([
    { type: "block_comment", written: "/* a */", lines: [1, 1], tokens: [0, 6] },
    { type: "line_comment", written: "// c", lines: [2, 2], tokens: [0, 6] },
    { type: "line_comment", written: "// d\n// e", lines: [3, 4], tokens: [6, 10] },
  ]);
  expect(second.notes).toEqual(first.notes);
  expect(second.link).not.toEqual(first.link);
});
