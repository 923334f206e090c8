// `notes` on a pack. Only the ledger is decrypted.
import { posix } from "node:path";
import { at } from "../../graph/collections.ts";
import { RpgraphError } from "../../graph/errors.ts";
import { definitionId, fileId } from "../../graph/ids.ts";
import { nearest } from "../../graph/nearest.ts";
import { type FileNotes, readNotes } from "./ledger.ts";
import { noteText } from "./notes.ts";
import { type Passphrases, passphrasesOf } from "./passphrases.ts";
import { type DocResult, docResult, filesUnder, formatResult, lineResult, type PackNotes } from "./query.ts";
import { mainKeys, notesKey, openLedger, readSealed, type Sealed } from "./seal.ts";
import { loadZstd, Reader } from "./sections.ts";

async function ledgerKey(
  sealed: Sealed,
  options: Passphrases,
): Promise<{ key: Buffer; verified: PackNotes["verified"] }> {
  const { passphrase, notesPassphrase } = passphrasesOf(options);
  const given = new Set([passphrase, notesPassphrase].filter((each) => each !== undefined));
  const advice = "Set RPGRAPH_NOTES_PASSPHRASE or RPGRAPH_PASSPHRASE";
  if (given.size === 0)
    throw new RpgraphError("no_passphrase", `This needs a passphrase. ${advice}, or use a terminal.`);
  for (const each of given) {
    const [keys, key] = await Promise.all([mainKeys(sealed, each), notesKey(sealed, each)]);
    if (keys) return { key: keys.ledger, verified: "pack" };
    if (key) return { key, verified: "ledger" };
  }
  throw new RpgraphError("wrong_passphrase", `Wrong passphrase. ${advice} to one that the pack was made with.`);
}

/** The one name that is `typed`, or that ends in it after a separator. */
function resolveName(typed: string, names: string[], missing: string): string {
  if (names.includes(typed)) return typed;
  const found = names.filter((name) => name.endsWith(typed) && /[/:.]/.test(name.at(-typed.length - 1) ?? ""));
  if (found.length === 1) return at(found, 0);
  if (found.length > 1) {
    const list = found.slice(0, 10).join("\n  ");
    throw new RpgraphError("ambiguous_id", `"${typed}" names ${found.length} nodes. Give one of:\n  ${list}`);
  }
  const last = (name: string): string => name.split(/[/:]/).at(-1) ?? "";
  const close = nearest(last(typed), names.map(last));
  const near = names.filter((name) => last(name) === close).slice(0, 5);
  throw new RpgraphError("unknown_id", `${missing}${near.length > 0 ? ` Near matches:\n  ${near.join("\n  ")}` : ""}`);
}

function docIn(files: FileNotes[], typed: string): DocResult {
  const texts = new Map<string, () => string>();
  for (const { path, docs, notes } of files) {
    texts.set(fileId(path), () => "");
    for (const [localId, doc] of docs) {
      const text = (): string => (typeof doc === "string" ? doc : noteText(at(notes, doc)));
      texts.set(localId ? definitionId(path, localId) : fileId(path), text);
    }
  }
  const missing = `The pack has no docs for "${typed}". Its notes name only the definitions that have some.`;
  const id = resolveName(typed, [...texts.keys()], missing);
  return docResult(id, texts.get(id)?.() ?? "");
}

export async function openPackNotes(file: string, options: Passphrases = {}): Promise<PackNotes> {
  const sealed = readSealed(file);
  const { key, verified } = await ledgerKey(sealed, options).catch((error) => {
    if (sealed.ledger.length === 0 && error.code !== "tampered_pack") throw noNotes();
    throw error;
  });
  if (sealed.ledger.length === 0) throw noNotes();
  await loadZstd();
  const files = readNotes(new Reader(openLedger(sealed, key)));
  const paths = files.map(({ path }) => path);
  const fileNamed = (typed: string): FileNotes => {
    const path = resolveName(
      posix.normalize(typed),
      paths,
      `The pack has no file "${typed}". Give its path from the root.`,
    );
    return at(files, paths.indexOf(path));
  };
  return {
    verified,
    notesDoc: async (id) => docIn(files, id),
    notesLine: async (path, line) => lineResult(fileNamed(path), line),
    notesFormat: async (path = ".") => {
      const under = filesUnder(files, posix.normalize(path));
      const chosen = under.length > 0 || path === "." ? under : [fileNamed(path)];
      return formatResult(chosen, chosen.length);
    },
  };
}

function noNotes(): RpgraphError {
  return new RpgraphError("no_notes", "The pack has no notes. Ask for one that was made without --no-notes.");
}
