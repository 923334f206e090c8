import { parseSource } from "../../src/languages/parse.ts";
import { writeCode } from "../../src/operations/pack/code.ts";
import { Encoder } from "../../src/operations/pack/encode.ts";
import { deriveKeys } from "../../src/operations/pack/seal.ts";
import { loadZstd } from "../../src/operations/pack/sections.ts";
import { decode } from "../../src/workspace/decode.ts";

await loadZstd();

/** The lowest cost that a reader accepts, so that tests stay quick. */
export const keys = await deriveKeys("main", 10);

/** The plaintexts for files given as [language, text or bytes]. They are named f0, f1 and so on. */
export async function channels(sources, notes = true) {
  const encoder = new Encoder(notes, keys.link);
  for (const [index, [language, content]] of sources.entries()) {
    const bytes = Buffer.from(content);
    const { outline } = await parseSource(language, decode(bytes));
    await encoder.addSource({ path: `f${index}`, language, bytes, outline });
  }
  const { code, ledger } = encoder.finish();
  return { files: code.files, code: writeCode(code, Buffer.from("graph")).bytes, ledger, unsplit: encoder.unsplit };
}
