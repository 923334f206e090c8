import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { RpgraphError } from "../../graph/errors.ts";

/** Reads a line from the terminal without showing it. */
function askHidden(question: string): Promise<string> {
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  process.stderr.write(question);
  return new Promise((resolve, reject) => {
    lines.once("close", () => {
      process.stderr.write("\n");
      reject(new RpgraphError("no_passphrase", "No passphrase was given, so nothing was done."));
    });
    lines.once("line", (line) => {
      resolve(line);
      lines.close();
    });
  });
}

/** Asks for a passphrase, unless one of the variables holds one or there is no terminal. A new one is asked for twice. */
export async function promptUnlessSet(variables: string[], isNew = false): Promise<string | undefined> {
  if (variables.some((name) => process.env[name]) || !process.stdin.isTTY) return undefined;
  const passphrase = await askHidden("Passphrase: ");
  if (isNew && passphrase && (await askHidden("Once more: ")) !== passphrase) {
    throw new RpgraphError("no_passphrase", "The two passphrases differ. Try again.");
  }
  return passphrase;
}
