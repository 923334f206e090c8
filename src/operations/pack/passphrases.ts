import { RpgraphError } from "../../graph/errors.ts";

export interface Passphrases {
  /** Opens everything. By default, `RPGRAPH_PASSPHRASE`. */
  passphrase?: string;
  /** Opens only the notes. By default, `RPGRAPH_NOTES_PASSPHRASE`. */
  notesPassphrase?: string;
}

/** An empty passphrase is none. */
export function passphrasesOf(given: Passphrases): Passphrases {
  return {
    passphrase: (given.passphrase ?? process.env.RPGRAPH_PASSPHRASE) || undefined,
    notesPassphrase: (given.notesPassphrase ?? process.env.RPGRAPH_NOTES_PASSPHRASE) || undefined,
  };
}

export function mainPassphrase(given: Passphrases): string {
  const { passphrase } = passphrasesOf(given);
  if (passphrase !== undefined) return passphrase;
  throw new RpgraphError("no_passphrase", "This needs the main passphrase. Set RPGRAPH_PASSPHRASE, or use a terminal.");
}
