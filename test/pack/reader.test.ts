import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openPackNotes, RpgraphError, unpack } from "../../src/index.ts";
import { readCode, restoreFiles, writeCode } from "../../src/operations/pack/code.ts";
import { LINK_BYTES } from "../../src/operations/pack/ledger.ts";
import { parseSealed, seal } from "../../src/operations/pack/seal.ts";
import { Reader, readSection, writeSection } from "../../src/operations/pack/sections.ts";
import { isSafePath, writeTarget } from "../../src/operations/pack/target.ts";
import { FIRST_SAMPLES, SAMPLES } from "../languages/samples.ts";
import { tempFolder } from "../repo.ts";
import { channels, keys } from "./channels.ts";

const MAIN = { passphrase: "main", notesPassphrase: "" };
const NOTES = { passphrase: "", notesPassphrase: "notes" };
const { files, code, ledger } = await channels([["python", SAMPLES.python]]);
const good = await seal(keys, code, ledger, "notes");

function saved(bytes) {
  const file = join(tempFolder(), "pack");
  writeFileSync(file, bytes);
  return file;
}

/** The error's code. Nothing may have been written. */
async function refusal(bytes, options = MAIN) {
  const file = saved(bytes);
  const error = await unpack(file, `${file}.out`, options).catch((each) => each);
  expect(error).toBeInstanceOf(RpgraphError);
  expect(existsSync(`${file}.out`)).toBe(false);
  return error.code;
}

/** A pack with a checksum that fits, as anyone could make it. */
function reassembled(parts) {
  const { header, ledger, code, seal } = { ...parseSealed(good), ...parts };
  const body = Buffer.concat([header, ledger, code, seal]);
  body.writeUInt32LE(ledger.length, 118);
  return Buffer.concat([body, createHash("sha256").update(body).digest()]);
}

test("every flipped byte and every truncation is refused before a key is tried", () => {
  expect(reassembled({})).toEqual(good);
  for (let at = 0; at < good.length; at++) {
    const flipped = Buffer.from(good);
    flipped[at] ^= 1 << (at % 8);
    expect(() => parseSealed(flipped)).toThrow(RpgraphError);
    expect(() => parseSealed(good.subarray(0, at))).toThrow(RpgraphError);
  }
});

test("a flipped byte is refused even under a fitting checksum", async () => {
  const property = fc.asyncProperty(fc.nat(good.length - 33), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
    const body = Buffer.from(good.subarray(0, -32));
    body[at] ^= bits;
    await refusal(Buffer.concat([body, createHash("sha256").update(body).digest()]));
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});

test("each passphrase opens what it should", async () => {
  expect(await refusal(good, { passphrase: "other" })).toBe("wrong_passphrase");
  expect(await refusal(good, NOTES)).toBe("no_passphrase");
  await expect(unpack(saved(good), tempFolder(), { passphrase: "notes" })).rejects.toThrow("opens only the notes");
  expect((await openPackNotes(saved(good), MAIN)).verified).toBe("pack");
  expect((await openPackNotes(saved(good), NOTES)).verified).toBe("ledger");
  const withoutSlot = saved(await seal(keys, code, ledger));
  await expect(openPackNotes(withoutSlot, NOTES)).rejects.toMatchObject({ code: "wrong_passphrase" });
});

test("with the main key, a swapped, stale or stripped ledger is fatal", async () => {
  const stale = parseSealed(await seal(keys, code, ledger, "notes")).ledger;
  for (const other of [stale, Buffer.alloc(0)]) {
    const forged = reassembled({ ledger: other });
    expect(await refusal(forged)).toBe("tampered_pack");
    await expect(openPackNotes(saved(forged), MAIN)).rejects.toMatchObject({ code: "tampered_pack" });
  }
  await expect(openPackNotes(saved(reassembled({ ledger: stale })), NOTES)).rejects.toThrow("altered");
});

test("notes never need the code", async () => {
  const blank = Buffer.alloc(parseSealed(good).code.length);
  const byNotes = await openPackNotes(saved(reassembled({ code: blank })), NOTES);
  const byMain = await openPackNotes(saved(await seal(keys, Buffer.from("no code at all"), ledger)), MAIN);
  for (const notes of [byNotes, byMain]) expect((await notes.notesDoc("Cart")).text).toBe("Holds the SECRET items.");
});

test("a costly key derivation and a huge declared size are refused", async () => {
  const header = Buffer.from(parseSealed(good).header);
  header[9] = 30;
  expect(() => parseSealed(reassembled({ header }))).toThrow("key-derivation cost");
  const frame = [0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0xff, 0xff, 0xff, 0x7f, 0, 0, 0];
  expect(() => readSection(new Reader(Buffer.from([1, frame.length, ...frame])))).toThrow("over the limit");
  const small = { ...files[0], stream: { ...files[0].stream, size: 10 } };
  for (const notes of [ledger, undefined]) expect(() => restoreFiles([small], notes, keys.link)).toThrow("larger than");
});

test("whatever a key's holder puts in a section, the reader gives files or a clear error", async () => {
  const unpacked = (bytes, count, links) => {
    const reader = new Reader(bytes);
    const [first, raw] = [readSection(reader), reader.take(links)];
    return { raw, sections: [first, ...Array.from({ length: count - 1 }, () => readSection(reader))] };
  };
  const parts = [unpacked(code, 3, 0), unpacked(ledger, 7, LINK_BYTES)];
  let refused = 0;
  const edits = fc.array(fc.tuple(fc.nat(9), fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.property(edits, (changes) => {
    const copies = parts.flatMap(({ sections }) => sections.map((section) => Buffer.from(section)));
    for (const [which, at, byte] of changes) copies[which][at % copies[which].length] = byte;
    const [first, contents, graph, index, ...rest] = copies.map((section) => writeSection(section, 1));
    try {
      const { files } = readCode(Buffer.concat([first, contents, graph]));
      restoreFiles(files, undefined, keys.link);
      restoreFiles(files, Buffer.concat([index, parts[1].raw, ...rest]), keys.link);
    } catch (error) {
      expect(error).toMatchObject({ code: "bad_pack" });
      refused++;
    }
  });
  fc.assert(property, { seed: 8, numRuns: 1000 });
  expect(refused).toBeGreaterThan(100);
});

test.each([
  "../a",
  "/a",
  "a/../../b",
  "a\\..\\..\\b",
  "a//b",
  "",
  "a\0",
  ".git/hooks/a",
  "a/.GIT./b",
  ".rpgraph/cache/a",
])("a pack with the path %j is refused", async (path) => {
  const forged = writeCode({ canonical: 1, files: [{ path, content: Buffer.from("a") }] }, Buffer.from("graph"));
  expect(await refusal(await seal(keys, forged.bytes))).toBe("bad_pack");
});

test("drives, streams and devices are unsafe only on Windows", () => {
  const paths = ["C:/a.py", "a.py:b", "src/nul.py", "a\\b.py"];
  expect(paths.filter((path) => isSafePath(path, "win32"))).toEqual([]);
  expect(paths.filter((path) => isSafePath(path, "linux"))).toEqual(paths);
});

test("nothing is overwritten, no link is followed, and a failure leaves nothing behind", () => {
  const [target, outside] = [tempFolder(), tempFolder()];
  const write =
    (...paths) =>
    () =>
      writeTarget(
        target,
        paths.map((path) => ({ path, bytes: Buffer.from("new") })),
      );
  mkdirSync(join(target, "src"));
  writeFileSync(join(target, "src/old"), "old");
  symlinkSync(outside, join(target, "folder"));
  symlinkSync(join(outside, "missing"), join(target, "file"));
  expect(write("a", "src/old")).toThrow("already exists");
  expect(write("a", "folder/b")).toThrow("is a link");
  expect(write("a", "file")).toThrow("already exists");
  expect(write("a", "a/b")).toThrow("same path");
  expect(write("a", "b/c", `b/${"d".repeat(300)}`)).toThrow("left it as it was");
  expect([readdirSync(target).sort(), readdirSync(outside)]).toEqual([["file", "folder", "src"], []]);
  expect(readFileSync(join(target, "src/old"), "utf8")).toBe("old");
});

// Never make these again: packs that people hold must open for ever.
test("the version 1 fixtures open", async () => {
  const folder = tempFolder();
  const options = { passphrase: "fixture main" };
  await unpack("test/pack/fixtures/v1.rpgpack", join(folder, "full"), options);
  await unpack("test/pack/fixtures/v1-no-notes.rpgpack", join(folder, "plain"), options);
  const names = readdirSync(join(folder, "full")).filter((name) => name !== ".rpgraph");
  for (const [language, text] of Object.entries(FIRST_SAMPLES)) {
    const name = names.find((each) => each.startsWith(`${language}.`));
    expect(readFileSync(join(folder, "full", name), "utf8")).toBe(text);
  }
  expect(readFileSync(join(folder, "full/legacy.py"), "latin1")).toBe("# caf\xe9\r\nx = 'a'\r\n");
  expect(readFileSync(join(folder, "plain/python.py"), "utf8")).toContain("def clear(self):\n        pass\n");
  const notes = await openPackNotes("test/pack/fixtures/v1.rpgpack", { passphrase: "fixture notes" });
  expect((await notes.notesDoc("python.py:Cart")).text).toBe("Holds the SECRET items.");
}, 60_000);
