import type { Command } from "commander";
import { RpgraphError } from "../../graph/errors.ts";
import { answer, examples, type WithRepository } from "../shared/command.ts";
import { openPackNotes, unpack } from "./lazy.ts";
import type { PackNotes } from "./query.ts";

const MAIN = "RPGRAPH_PASSPHRASE";
const NOTES = "RPGRAPH_NOTES_PASSPHRASE";

const text = (): Promise<typeof import("./text.ts")> => import("./text.ts");

async function prompt(variables: string[], isNew = false): Promise<string | undefined> {
  return (await import("./ask-passphrase.ts")).promptUnlessSet(variables, isNew);
}

/** Asks the pack that `--pack` names, or else the repository. */
async function ask<T>(
  withRepository: WithRepository,
  command: Command,
  question: (notes: Omit<PackNotes, "verified">) => Promise<T>,
): Promise<T> {
  const { pack } = command.optsWithGlobals<{ pack?: string }>();
  if (pack === undefined) return withRepository(command, question);
  return question(await openPackNotes(pack, { passphrase: await prompt([MAIN, NOTES]) }));
}

function addNotes(program: Command, withRepository: WithRepository): void {
  const notes = program
    .command("notes")
    .description("docstrings, comments and formatting habits, from the repository or a pack")
    .addHelpText(
      "after",
      examples(
        "rpgraph notes doc check_token",
        "rpgraph notes line src/auth/tokens.py:57",
        "rpgraph notes format src --pack project.rpgpack",
      ),
    );
  const subcommand = (usage: string, description: string): Command =>
    notes.command(usage).description(description).option("--pack <file>", `read a pack, with ${NOTES} or ${MAIN}`);

  subcommand("doc <id>", "the docs of a definition or a file").action(async (id: string, _, command: Command) => {
    const result = await ask(withRepository, command, (source) => source.notesDoc(id));
    await answer(command, result, async () => (await text()).docText(result));
  });
  subcommand("line <path:line>", "the comments that cover a line").action(
    async (place: string, _, command: Command) => {
      const [, path, line] = /^(.+):(\d+)$/s.exec(place) ?? [];
      if (path === undefined) throw new RpgraphError("usage", `"${place}" names no line. Write it as src/app.py:57.`);
      const result = await ask(withRepository, command, (source) => source.notesLine(path, Number(line)));
      await answer(command, result, async () => (await text()).lineText(result));
    },
  );
  subcommand("format [path]", "indent, quotes, brace style, trailing commas and line ends").action(
    async (path: string | undefined, _, command: Command) => {
      const result = await ask(withRepository, command, (source) => source.notesFormat(path));
      await answer(command, result, async () => (await text()).formatText(result));
    },
  );
}

export function addPack(program: Command, withRepository: WithRepository): void {
  addNotes(program, withRepository);
  program
    .command("pack")
    .description("seal the graph, the code and its notes in one encrypted file")
    .requiredOption("-o, --output <file>", "the pack to write")
    .option("--no-notes", "leave out comments, docstrings, formatting, and text that the graph took from docs")
    .addHelpText(
      "after",
      `\nThe passphrase comes from ${MAIN} or a prompt.\n${NOTES} adds one that opens only the notes.`,
    )
    .addHelpText("after", examples("rpgraph pack -o project.rpgpack", "rpgraph pack -o code-only.rpgpack --no-notes"))
    .action(async ({ output, notes }: { output: string; notes: boolean }, command: Command) => {
      const { mainPassphrase } = await import("./passphrases.ts");
      // Before the indexing, which may take a while.
      const passphrase = mainPassphrase({ passphrase: await prompt([MAIN], true) });
      const result = await withRepository(command, (repository) => repository.pack(output, { notes, passphrase }));
      await answer(command, result, async () => (await text()).packText(result));
    });
  program
    .command("unpack <file>")
    .description("restore the source files and features in a pack")
    .requiredOption("-o, --output <dir>", "the folder to write in; no file is overwritten")
    .addHelpText("after", `\nThe passphrase comes from ${MAIN} or a prompt.`)
    .addHelpText("after", examples("rpgraph unpack project.rpgpack -o project"))
    .action(async (file: string, { output }: { output: string }, command: Command) => {
      const result = await unpack(file, output, { passphrase: await prompt([MAIN]) });
      await answer(command, result, async () => (await text()).unpackText(result));
    });
}
