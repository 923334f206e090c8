import { expect, test } from "vitest";
import { definitionFeatures, fileFeatures, fileTitle } from "../../src/hierarchy/features.ts";
import { splitWords, stem } from "../../src/words/words.ts";

function entry(localId, kind, more = {}) {
  const name = localId.split(".").at(-1);
  return {
    name,
    localId,
    kind,
    parent: -1,
    lines: [1, 9],
    signature: "",
    doc: "",
    decorators: [],
    public: true,
    ...more,
  };
}
const outlineOf = (entries, doc = "") => ({ doc, entries });
const featuresOf = (...args) => definitionFeatures(outlineOf([entry(...args)]))[0];

test.each([
  ["parseHTTPResponse", "parse http response"],
  ["MAX_RETRY_COUNT", "max retry count"],
  ["getURLsFor IPv6", "get urls for ipv6"],
  ["Base64Encoder, i18n.", "base64 encoder i18n"],
  ["größeÄndern → 名前", "größe ändern 名前"],
  ["__", ""],
])("splits %s", (text, words) => expect(splitWords(text).join(" ")).toBe(words));

test("forms of one word share a stem", () => expect(stem("validators")).toBe(stem("validate")));

test.each([
  ["Form.is_valid", "method", "check form validity"],
  ["BaseForm.__init__", "method", "initialize form"],
  ["Cache.get", "method", "get cache"],
  ["Form.has_changed", "method", "check whether form has changed"],
  ["Store.Add", "method", "add store"],
  ["NewServer", "function", "create server"],
  ["Parser.Parser", "method", "initialize parser"],
  ["Parser.~Parser", "method", "release parser"],
  ["Token.from_str", "method", "create token from str"],
  ["Query.as_sql", "method", "convert query to sql"],
  ["User.admin?", "method", "check whether user is admin"],
  ["hash_table_insert", "function", "insert hash table"],
  ["handleClick", "function", "respond to click"],
  ["PasswordResetTokenGenerator", "class", "generate password reset token"],
  ["TimeoutError", "class", "signal timeout error"],
  ["Engine", "class", "represent engine"],
  ["Backend.can_defer", "variable", "define whether backend can defer"],
  ["MAX_AGE", "variable", "define max age"],
])("%s reads as a phrase", (id, kind, phrase) => expect(featuresOf(id, kind)).toEqual([phrase]));

test("a section's heading is not a variable's feature", () => {
  expect(featuresOf("TIMEOUT", "variable", { doc: "Mail settings" })).toEqual(["define timeout"]);
});

test("a bare verb takes its object from the first parameter", () => {
  expect(featuresOf("parse", "function", { signature: "def parse(source, strict)" })).toEqual(["parse source"]);
});

test.each([
  ["Return True if the form has no errors, or False otherwise.", "check whether form has no errors"],
  ["Parses the user's cookie header. Slow.", "parse user cookie header"],
  ["Run starts the server.", "start server"],
  ["Given a key, return the cached value.", "get cached value"],
  ["A helper that removes stale sessions", "remove stale sessions"],
  ["<summary>Sends the message.</summary>", "send message"],
  ["Lazily compile a pattern.", "compile pattern"],
  ["Helper class representing a folder.", "represent folder"],
  ["The client sends a request.", "send request"],
  ["@internal", undefined],
  ["TODO: remove this", undefined],
])("reads the doc %s", (doc, phrase) => expect(featuresOf("Job.Run", "method", { doc })[1]).toBe(phrase));

test("a file is summed up by its doc and its main definitions", () => {
  const entries = [entry("_pad", "function", { public: false }), entry("sign_cookie", "function")];
  const outline = outlineOf(entries, "Functions for creating signed values.");
  expect(fileFeatures("a/signing.py", outline, definitionFeatures(outline)).slice(0, 2)).toEqual([
    "create signed values",
    "sign cookie",
  ]);
});

test.each([
  ["app/sessions/__init__.py", "provide sessions"],
  ["src/router.spec.ts", "test router"],
  ["tools/build-docs.js", "build docs"],
])("an empty %s is read by its name", (path, phrase) => {
  expect(fileFeatures(path, outlineOf([]), [])).toEqual([phrase]);
});

test("a Ruby file is described by what its wrapping modules hold", () => {
  const entries = [
    entry("Shop", "class", { signature: "module Shop" }),
    entry("Shop.TaxTable", "class", { signature: "class TaxTable", parent: 0 }),
    entry("Shop.Rounding", "class", { signature: "module Rounding", parent: 0, lines: [1, 2] }),
    entry("Shop.Rounding.round", "method", { parent: 2 }),
  ];
  const features = entries.map(({ name }) => [name]);
  expect(fileFeatures("lib/shop/taxes.rb", outlineOf(entries), features)).toEqual(["TaxTable", "Rounding"]);
});

test("a test inside a source file is not its main definition, however long", () => {
  const entries = [entry("parse", "function"), entry("parses_events", "function", { lines: [10, 400], isTest: true })];
  expect(fileTitle("src/events.rs", outlineOf(entries))).toBe("parse");
});
