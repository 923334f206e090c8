// The code cells of a notebook, read as one module, since they share their names.
import { Builder } from "../../syntax/builder.ts";
import { finishFacts } from "../../syntax/finish.ts";
import { parseTree } from "../../syntax/grammar.ts";
import { blanked } from "../../syntax/rewrite.ts";
import type { TemplateReader } from "../../syntax/templates/template.ts";
import { TermTable } from "../../syntax/terms.ts";
import { CELL_LINE_END, CELL_MARK } from "../../workspace/notebooks.ts";
import { python } from "./extract.ts";

const CELL_START = new RegExp(`^(?=${CELL_MARK})`, "m");
/** A cell magic that does not run its cell as Python. */
const OTHER_LANGUAGE = /^.*\n\s*%%(?!(time|timeit|capture|prun)\b)/;

/** Leaves the Python of a cell where it is. IPython's own commands become empty statements. */
function pythonIn(cell: string): string {
  if (!/^python\d?\s/.test(cell.slice(CELL_MARK.length)) || OTHER_LANGUAGE.test(cell)) return blanked(cell);
  const code = cell
    .replace(/(?<=^[ \t]*)%(time|timeit|prun) (-\w+ ?\d* )*/gm, (magic) => "0;".padEnd(magic.length))
    .replace(
      /(?<=^[ \t]*([\w, ]{1,80}= ?)?)(!(?!=)|%%?(?=[a-z])|\?)(.*\\\n)*.*/gm,
      (line) => `0${blanked(line.slice(1))}`,
    )
    .replace(/(?<=^[\w.]{1,200})\?\??$/gm, blanked);
  // A cell that was left unfinished must not take the next ones with it.
  return python.repair?.(code) ?? code;
}

export const readNotebook: TemplateReader = async ({ text }) => {
  const code = text.replaceAll(CELL_LINE_END, "\n").split(CELL_START).map(pythonIn).join("");
  if (code.trim() === "") return undefined;
  const builder = new Builder();
  python.extract((await parseTree({ name: "python" }, code, text)).root, builder);
  return finishFacts(builder, new TermTable());
};
