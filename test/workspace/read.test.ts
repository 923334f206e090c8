import { execFileSync } from "node:child_process";
import { symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { decode } from "../../src/workspace/decode.ts";
import { encode, exactText } from "../../src/workspace/exact-text.ts";
import { isRacy, readSource, readText, stampOf } from "../../src/workspace/read.ts";
import { skipReason } from "../../src/workspace/skip.ts";
import { folder, write } from "./folder.ts";

test("only regular files inside the root are read", () => {
  const outside = folder({ "secret.py": "x" });
  const root = folder({ "a.py": "ok", "big.py": "12345", "dir.py/x": "" });
  const links = {
    "in.py": "a.py",
    "out.py": join(outside, "secret.py"),
    door: outside,
    "loop.py": "loop.py",
    "dead.py": "none",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
  execFileSync("mkfifo", [join(root, "pipe.py")]);
  const expected = {
    "a.py": "ok",
    "in.py": "ok",
    "big.py": "oversized: 5 bytes, and the limit is 4",
    "out.py": "link that leaves the root",
    "door/secret.py": "link that leaves the root",
    "loop.py": "unreadable: link loop",
    "dead.py": "unreadable: missing, or a broken link",
    "pipe.py": "not a regular file",
    "dir.py": "not a regular file",
  };
  for (const [path, outcome] of Object.entries(expected)) {
    const content = readSource(root, path, 4);
    expect(content.skipped ?? String(content.bytes), path).toBe(outcome);
    expect(stampOf(root, path), path).toBeDefined();
  }
  expect([readText(root, join(outside, "secret.py")), readText(root, "a\0"), stampOf(root, "a.py/x")]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a stamp sees an edit behind a link that keeps the size and modification time", async () => {
  const root = folder({ "a.py": "one" });
  symlinkSync("a.py", join(root, "b.py"));
  utimesSync(join(root, "a.py"), 1, 1);
  const before = stampOf(root, "b.py");
  await vi.waitUntil(() => !isRacy(before, Date.now()), 3000);
  write(root, { "a.py": "two" });
  utimesSync(join(root, "a.py"), 1, 1);
  expect(stampOf(root, "b.py").key).not.toBe(before.key);
});

test("a stamp proves nothing until its file system's clock has moved on", () => {
  const racy = (changedAt, readAt) => isRacy({ changedAt }, readAt);
  expect([racy(5000.5, 5004), racy(5000.5, 5100), racy(5000, 6900), racy(5000, 7100)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

const TEXT = "def café():\r\n    pass\n";
test.each([
  ["utf-8", false, Buffer.from(TEXT)],
  ["utf-8", true, Buffer.from(`\uFEFF${TEXT}`)],
  ["utf-16le", true, Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["utf-16be", true, Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
])("decodes %s, with a mark: %s", (encoding, bom, bytes) => {
  expect(decode(bytes)).toBe(TEXT);
  expect(exactText(bytes)).toEqual({ text: TEXT, encoding, bom });
  expect(skipReason("a.py", bytes, TEXT)).toBeUndefined();
});

test("a stray byte costs only itself", () => {
  const bytes = Buffer.concat([Buffer.from("# caf\xe9\n", "latin1"), Buffer.from("def größe(): pass")]);
  expect(decode(bytes)).toBe("# caf\ufffd\ndef größe(): pass");
});

test("encoding gives back exactly the bytes that were decoded", () => {
  const piece = fc.oneof(
    fc.constantFrom([0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff], [0, 0xd8], [65, 0]),
    fc.array(fc.nat(255)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect([...encode(exactText(Buffer.from(pieces.flat())))]).toEqual(pieces.flat());
    }),
    { seed: 5, numRuns: 1000 },
  );
});

const BUNDLE = 'function a(b){return b+"\\""};'.repeat(200);
test.each([
  ["video.ts", "binary", Buffer.from(Array.from({ length: 4000 }, (_, index) => (index * 97) % 256))],
  ["padded.ts", "binary", Buffer.from(`G\x1f\0${"\xff".repeat(185)}`.repeat(10), "latin1")],
  ["zeros.c", "binary", Buffer.alloc(100)],
  ["nul.js", undefined, 'const separator = "\0";\nconst red = "\x1b[31m";\n'],
  ["a.min.js", "minified", "var a"],
  ["bundle.js", "minified", `/*! licence */\n${BUNDLE}`],
  ["quotes.js", "minified", `var q=/'/;${"function a(b){return b+1};".repeat(200)}`],
  ["table.py", undefined, `TABLE = [${"{'a': 1}, ".repeat(2000)}]\ndef look(i):\n    return TABLE[i]\n`],
  ["commas.js", "minified", "a(b)&&c,".repeat(20_000)],
  ["image.js", undefined, `export const LOGO = "${"QUJD".repeat(50_000)}";\n`],
  ["embedded.js", undefined, `export const WORKER = ${JSON.stringify(BUNDLE)};\n`],
  ["old-mac.c", undefined, "int a;\r".repeat(500)],
  ["empty.py", undefined, ""],
])("%s is skipped as %s", (path, reason, content) => {
  const bytes = Buffer.from(content);
  expect(skipReason(path, bytes, decode(bytes))).toBe(reason);
});
