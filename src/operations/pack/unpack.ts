import { resolve } from "node:path";
import { RpgraphError } from "../../graph/errors.ts";
import { digestOf, loadStyles, type RestoredFile, readCode, restoreFiles } from "./code.ts";
import { mainPassphrase, type Passphrases } from "./passphrases.ts";
import { type Keys, mainKeys, notesKey, openCode, openLedger, readSealed, type Sealed } from "./seal.ts";
import { loadZstd, malformed } from "./sections.ts";
import { GRAPH_PATH, writeTarget } from "./target.ts";

export interface UnpackResult {
  directory: string;
  /** How many source files were written. */
  files: number;
  /** False if the pack has no notes, so that the code has neither its comments nor its formatting. */
  notes: boolean;
  /** What was written in `.rpgraph/`. */
  graphFiles: string[];
}

export async function openFiles(sealed: Sealed, keys: Keys): Promise<RestoredFile[]> {
  const code = readCode(openCode(sealed, keys));
  const ledger = sealed.ledger.length > 0 ? openLedger(sealed, keys.ledger) : undefined;
  const files = restoreFiles(code.files, ledger, keys.link, ledger ? undefined : await loadStyles(code.files));
  if (ledger && digestOf(files) !== code.digest) throw malformed("its files do not match their checksum");
  return [...files, { path: GRAPH_PATH, bytes: code.graph }];
}

export async function unpack(file: string, output: string, options: Passphrases = {}): Promise<UnpackResult> {
  const sealed = readSealed(file);
  const passphrase = mainPassphrase(options);
  const [keys] = await Promise.all([mainKeys(sealed, passphrase), loadZstd()]);
  if (!keys) {
    const cause = (await notesKey(sealed, passphrase)) ? "That passphrase opens only the notes" : "Wrong passphrase";
    throw new RpgraphError("wrong_passphrase", `${cause}. Set RPGRAPH_PASSPHRASE to the pack's main passphrase.`);
  }
  const files = await openFiles(sealed, keys);
  const directory = resolve(output);
  writeTarget(directory, files);
  const graphFiles = files.map(({ path }) => path).filter((path) => path.startsWith(".rpgraph/"));
  return { directory, files: files.length - graphFiles.length, notes: sealed.ledger.length > 0, graphFiles };
}
