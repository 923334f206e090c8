// A Jupyter notebook is JSON, and most of it is outputs. `readText` gives its cells in its place, so that searches, answers
// and readers of code all see those alone.
import { createRequire } from "node:module";
import { LANGUAGE_NAMES, LANGUAGES } from "../languages/registry.ts";

/** Parts the lines of a cell that the file holds on one line. */
export const CELL_LINE_END = "⏎";
/** Opens a cell, before its language or type. Editors mark the cells of a plain script in the same way. */
export const CELL_MARK = "# %% ";

interface Cell {
  line: number;
  type?: string;
  pieces: { line: number; text: string }[];
}

export const isNotebook = (path: string): boolean => path.endsWith(".ipynb");

function readCells(json: string): { cells: Cell[]; language: string } {
  const { visit }: typeof import("jsonc-parser") = createRequire(import.meta.url)("jsonc-parser");
  const cells: Cell[] = [];
  let language: string = LANGUAGE_NAMES.find((name) => LANGUAGES[name].notebookDefault) ?? "";
  let depth = 0;
  visit(json, {
    // Nothing of interest lies deeper, and a path costs as much as it is long.
    onArrayBegin: () => ++depth <= 4,
    onArrayEnd: () => void depth--,
    onObjectBegin(_offset, _length, line, _column, path) {
      if (++depth === 3 && path()[0] === "cells") cells.push({ line, pieces: [] });
      return depth <= 3;
    },
    onObjectEnd: () => void depth--,
    onLiteralValue(value, _offset, _length, line, _column, path) {
      if (typeof value !== "string") return;
      const [top, second, key] = path();
      const cell = top === "cells" ? cells.at(-1) : undefined;
      if (cell && key === "cell_type") cell.type = value;
      if (key === "source") cell?.pieces.push({ line, text: value });
      if (top === "metadata" && /^(kernelspec language|language_info name)$/.test(`${second} ${key}`)) language = value;
    },
  });
  return { cells, language: language.toLowerCase() };
}

/** The text of the cells, each piece on the line that it has in the file. A file without cells stays as it is. */
export function cellText(json: string): string {
  let notebook: ReturnType<typeof readCells>;
  try {
    notebook = readCells(json);
  } catch (error) {
    // The JSON is nested past the stack.
    if (error instanceof RangeError) return "";
    throw error;
  }
  const { cells, language } = notebook;
  if (cells.length === 0) return json;
  const lines: string[] = [];
  const add = (line: number, text: string): void => {
    lines[line] = (lines[line] ?? "") + text.replace(/\r\n?|\n/g, CELL_LINE_END);
  };
  for (const { line, type, pieces } of cells) {
    add(line, `${CELL_MARK}${type === "code" ? language : type}\n`);
    for (const piece of pieces) add(piece.line, piece.text);
    add(pieces.at(-1)?.line ?? line, pieces.at(-1)?.text.endsWith("\n") === false ? "\n" : "");
  }
  return Array.from(lines, (line = "") => `${line.endsWith(CELL_LINE_END) ? line.slice(0, -1) : line}\n`).join("");
}
