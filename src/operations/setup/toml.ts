import { parse, TomlError } from "smol-toml";
import { appendBlock, type Format, isSameData, isTable, lineEndOf, removeBlock, splice, type Table } from "./format.ts";

/** A table header or a key with its value, from the start of its first line to the end of its last. */
interface Statement {
  start: number;
  end: number;
  header: boolean;
  /** The full path of the table or key, and the value there. */
  path: string[];
  value: unknown;
}

/** TOML, edited as text. toml-patch deletes the comments around a table that it removes, and they may be about others. */
export const toml: Format = {
  parse(text) {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof TomlError ? new Error(`line ${error.line} is not valid TOML`) : error;
    }
  },

  set(original, path, fields) {
    const isEntry = (statement: Statement): boolean => statement.header && isSameData(statement.path, path);
    let text = statementsOf(original).some(isEntry) ? original : appendBlock(original, [`[${path.join(".")}]`]);
    for (const [field, value] of Object.entries(fields).reverse()) {
      const statements = statementsOf(text);
      const old = statements.find((statement) => isSameData(statement.path, [...path, field]));
      const line = `${field} = ${written(value)}`;
      if (old && !isSameData(old.value, value)) text = replace(text, old, line);
      const entry = statements.find(isEntry);
      if (old || !entry) continue;
      const end = entry.start + text.slice(entry.start, entry.end).replace(/\r?\n$/, "").length;
      text = splice(text, end, end, lineEndOf(text) + line);
    }
    return text;
  },

  remove(text, path) {
    return statementsOf(text)
      .filter((statement) => isSameData(statement.path.slice(0, path.length), path))
      .reduceRight((rest, { start, end }) => removeBlock(rest, start, end), text);
  },
};

/** The parser gives no positions, so a statement is found as the fewest lines that parse alone. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = [];
  let table: string[] = [];
  let start = 0;
  let end = 0;
  for (const line of text.split(/(?<=\n)/)) {
    end += line.length;
    let value: unknown = attempt(text.slice(start, end));
    if (!value) continue;
    const header = text.slice(start, end).trimStart().startsWith("[");
    const keys: string[] = [];
    while (isTable(value) && Object.keys(value).length === 1) {
      const [key = ""] = Object.keys(value);
      keys.push(key);
      value = value[key];
    }
    if (header) table = keys;
    if (keys.length > 0) statements.push({ start, end, header, path: header ? keys : [...table, ...keys], value });
    start = end;
  }
  return statements;
}

function attempt(text: string): Table | undefined {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/** Keeps the statement's indentation and the comment after it. */
function replace(text: string, { start, end }: Statement, line: string): string {
  const source = text.slice(start, end);
  const comment = [...source.matchAll(/#/g)].find(({ index }) => attempt(source.slice(0, index)));
  return splice(text, start + source.search(/\S/), start + source.slice(0, comment?.index).trimEnd().length, line);
}

/** JSON's strings are valid in TOML. */
function written(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value);
}
