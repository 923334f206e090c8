// Reads the occurrences of symbols from a SCIP index, which is a Protocol Buffers message.

function* varints(bytes, cursor = { at: 0 }) {
  while (cursor.at < bytes.length) {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128) {
      const byte = bytes[cursor.at++];
      value += (byte & 127) * scale;
      more = byte > 127;
    }
    yield value;
  }
}

/** The values of each field, by its number. SCIP has only integers and values with a length. */
function message(bytes) {
  const fields = [];
  const cursor = { at: 0 };
  const numbers = varints(bytes, cursor);
  for (const tag of numbers) {
    let { value } = numbers.next();
    if (tag % 8 === 2) {
      cursor.at += value;
      value = bytes.subarray(cursor.at - value, cursor.at);
    }
    fields[tag >> 3] ??= [];
    fields[tag >> 3].push(value);
  }
  return fields;
}

const INDEX = { documents: 2 };
const DOCUMENT = { path: 1, occurrences: 2 };
const OCCURRENCE = { range: 1, symbol: 2, roles: 3 };
const DEFINITION = 1;

/** Only those within one line. Lines count from 1. */
export function readOccurrences(bytes) {
  return message(bytes)
    [INDEX.documents].map(message)
    .map((document) => ({
      path: document[DOCUMENT.path].toString(),
      occurrences: (document[DOCUMENT.occurrences] ?? []).map(message).flatMap((fields) => {
        const [line, start, end, spansLines] = varints(fields[OCCURRENCE.range][0]);
        const symbol = String(fields[OCCURRENCE.symbol] ?? "");
        const defines = ((fields[OCCURRENCE.roles]?.[0] ?? 0) & DEFINITION) !== 0;
        return spansLines === undefined ? [{ line: line + 1, start, end, symbol, defines }] : [];
      }),
    }));
}
