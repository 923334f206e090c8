import { splitId } from "../../src/graph/ids.ts";
import { languageOf } from "../../src/languages/registry.ts";
import { layoutOf } from "../../src/operations/rebuild/hollow.ts";
import { fenced } from "../../src/operations/rebuild/protocol.ts";
import { sourceOf } from "../../src/operations/rebuild/splice.ts";

export const askedIds = ({ turns }) =>
  [
    ...turns
      .at(-1)
      .split("# To write")[1]
      .matchAll(/^=== (.+)$/gm),
  ].map((match) => match[1]);

export const block = (id, code) => `=== ${id}\n${fenced(code)}\n`;

/** A script that answers each request with the definitions in these files. */
export const answerFrom = (files) => async (request) => {
  const blocks = askedIds(request).map(async (id) => {
    const { path, localId } = splitId(id);
    const layout = await layoutOf(languageOf(path), files[path]);
    return block(id, sourceOf(layout, layout.units.get(localId)));
  });
  return (await Promise.all(blocks)).join("");
};
