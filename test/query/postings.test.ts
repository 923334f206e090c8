import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { POSTINGS_SCHEMA, Postings } from "../../src/store/postings.ts";
import { documentTerms, IN_FEATURES, IN_TEXT, termOf, textTerms } from "../../src/words/terms.ts";

const WORDS = ["apple", "pear", "plum"];
const termsOf = (words) => documentTerms(words.join(" "), { doc: "", lineCount: 1, entries: [] }, []);

function open() {
  const db = new DatabaseSync(":memory:");
  db.exec(POSTINGS_SCHEMA);
  return new Postings(db);
}

function holders(postings, word) {
  const documents = postings.documents();
  const found = {};
  postings.each(termOf(word), documents, (document, counts) => {
    found[documents.node[document]] = (found[documents.node[document]] ?? 0) + counts;
  });
  return found;
}

test("an identifier gives its words' stems, and the words joined", () => {
  expect(textTerms("the QuerySet")).toEqual(["query", "set", "queryset"].map(termOf));
  expect(textTerms("checked_tokens").slice(0, 2)).toEqual(textTerms("checking token"));
});

test("after any edits, in any shard, the counts are those of the files that are left", () => {
  const file = fc.constantFrom(1, 2, 16_383, 16_384, 16_385, 900_000);
  const edit = fc.tuple(file, fc.option(fc.array(fc.constantFrom(...WORDS), { maxLength: 20 })), fc.boolean());
  const property = fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
    const postings = open();
    const files = new Map();
    for (const [node, words, flush] of edits) {
      if (files.has(node)) postings.remove([node], termsOf(files.get(node)), `f${node}.py`);
      files.delete(node);
      if (words) postings.add([node], termsOf(words), `f${node}.py`);
      if (words) files.set(node, words);
      if (flush) postings.flush();
    }
    postings.flush();
    for (const word of WORDS) {
      const counts = [...files].map(([node, words]) => [node, IN_TEXT * words.filter((each) => each === word).length]);
      expect(holders(postings, word)).toEqual(Object.fromEntries(counts.filter(([, count]) => count > 0)));
    }
  });
  fc.assert(property, { numRuns: 40 });
});

test("extra phrases count as features until they are replaced", () => {
  const postings = open();
  postings.add([7], termsOf([]), "a.py");
  postings.flush();
  postings.setPhrases(7, ["peel apples"]);
  expect(holders(postings, "apple")).toEqual({ 7: IN_FEATURES });
  postings.setPhrases(7, []);
  expect(holders(postings, "apple")).toEqual({});
});
