// Reads the JSON, JSON Lines and YAML files of a graph made elsewhere. `foreign.ts` makes nodes and edges of them.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RpgraphError } from "../../graph/errors.ts";
import { decode } from "../../workspace/decode.ts";
import { readNamed } from "../../workspace/input.ts";
import { causeOf, readSource, unreadable } from "../../workspace/read.ts";

export type Fields = Record<string, unknown>;

/** The nodes and edges of one file, as it spells them. */
export interface GraphDocument {
  file: string;
  nodes: unknown[];
  edges: unknown[];
}

const MAX_BYTES = 500 * 1024 * 1024;
const EXPORT_VERSION = 1;
const FORMS = 'Give the output of rpgraph export, or JSON or YAML with "nodes" and "edges".';

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function badGraph(message: string): RpgraphError {
  return new RpgraphError("bad_graph", message);
}

/** The graph documents in a file, or in the files of a folder. `ignored` are the files there that hold none. */
export async function readGraphDocuments(place: string): Promise<{ documents: GraphDocument[]; ignored: string[] }> {
  const names = namesIn(place);
  const documents: GraphDocument[] = [];
  const ignored: string[] = [];
  for (const name of names ?? [""]) {
    const file = names ? join(place, name) : place;
    const content = names ? readSource(place, name, MAX_BYTES) : readNamed(file, MAX_BYTES);
    if ("skipped" in content) throw badGraph(`Cannot read ${file}: ${causeOf(content)}. Repair or remove it.`);
    const found = documentsOf(file, await parse(file, decode(content.bytes).replace(/\r\n?/g, "\n")));
    if (found.length === 0) ignored.push(file);
    documents.push(...found);
  }
  if (documents.length === 0) throw badGraph(`${place} holds no graph. ${FORMS}`);
  return { documents, ignored };
}

/** Undefined if `place` is not a folder. */
function namesIn(place: string): string[] | undefined {
  try {
    if (!statSync(place).isDirectory()) return undefined;
    return readdirSync(place)
      .filter((name) => /^[^.].*\.(jsonl?|ndjson|ya?ml)$/i.test(name))
      .sort();
  } catch (error) {
    throw new RpgraphError(
      "usage",
      `Cannot read ${place}: ${causeOf(unreadable(error))}. Name a graph file, or a folder of them.`,
    );
  }
}

/** The values in a text: one JSON document, JSON Lines, or YAML documents. Where the name does not say, the content does. */
async function parse(file: string, text: string): Promise<unknown[]> {
  if (text.trim() === "") return [];
  if (/\.ya?ml$/i.test(file) || !(/\.json$/i.test(file) || /^\s*[{[]/.test(text))) return parseYaml(file, text);
  if (!/^\s*\{.*\}[ \t]*\n\s*\{/.test(text)) return [parseJson(text, file)];
  return text
    .split("\n")
    .flatMap((line, index) => (line.trim() ? [parseJson(line, `${file}, line ${index + 1},`)] : []));
}

function parseJson(text: string, origin: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badGraph(`${origin} is not valid JSON (${messageOf(error)}). Correct it, or export it again.`);
  }
}

async function parseYaml(file: string, text: string): Promise<unknown[]> {
  const { parseAllDocuments, visit } = await import("yaml");
  try {
    return parseAllDocuments(text, { merge: true }).map((document) => {
      if (document.errors[0]) throw document.errors[0];
      visit(document, {
        // `1.10` and `007` are names here. As numbers they would be taken for `1.1` and `7`.
        Scalar(_, scalar) {
          if (typeof scalar.value === "number" && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
        },
      });
      // Any number of plain aliases fits under this, and aliases of aliases that multiply do not.
      return document.toJS({ maxAliasCount: text.length });
    });
  } catch (error) {
    throw badGraph(`${file} is not valid YAML (${messageOf(error).split(/:?\n/)[0]}). Correct it, or export it again.`);
  }
}

function documentsOf(file: string, values: unknown[]): GraphDocument[] {
  const records = values.filter(isFields);
  const header = records.find((record) => record.type === "header" && record.format === "rpgraph");
  if (header && header.version !== EXPORT_VERSION) {
    throw badGraph(
      `${file} is an export of version ${header.version}, and this rpgraph reads version ${EXPORT_VERSION}. Upgrade rpgraph.`,
    );
  }
  const nodes = records.filter((record) => record.type === "node");
  const edges = records.filter((record) => record.type === "edge");
  if (header || nodes.length + edges.length > 0) return [{ file, nodes, edges }];
  return records
    .filter((record) => "nodes" in record || "edges" in record)
    .map((record) => ({
      file,
      nodes: listOf(file, record, "nodes"),
      edges: listOf(file, record, record.edges === undefined ? "links" : "edges"),
    }));
}

function listOf(file: string, record: Fields, key: string): unknown[] {
  const list = record[key] ?? [];
  if (!Array.isArray(list)) throw badGraph(`In ${file}, "${key}" is not a list. ${FORMS}`);
  return list;
}
