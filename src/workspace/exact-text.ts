// Text that must turn back into the very bytes that it came from: in packs, in blueprints, and in files that are edited.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { decode } from "./decode.ts";

/** As packs and blueprints name them. `latin1` is one character for each byte, so it can carry any file. */
export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "latin1";

export interface ExactText {
  /** Without the byte order mark, and with the line ends of the file. */
  text: string;
  encoding: Encoding;
  bom: boolean;
}

/** The decoded text if that loses nothing, and otherwise the bytes as they are. */
export function exactText(bytes: Buffer): ExactText {
  const marked = getBOMEncoding(bytes);
  const decoded: ExactText = { text: decode(bytes), encoding: marked ?? "utf-8", bom: marked !== null };
  if (encode(decoded).equals(bytes)) return decoded;
  const carried = { encoding: "latin1", bom: marked === "utf-8" } as const;
  return { text: textIn(bytes, carried), ...carried };
}

/** The text of bytes whose encoding is on record. */
export function textIn(bytes: Buffer, { encoding, bom }: Omit<ExactText, "text">): string {
  return encoding === "latin1" ? bytes.toString("latin1", bom ? 3 : 0) : new TextDecoder(encoding).decode(bytes);
}

export function encode({ text, encoding, bom }: ExactText): Buffer {
  if (encoding === "latin1") return Buffer.from(bom ? `\xef\xbb\xbf${text}` : text, "latin1");
  const marked = bom ? `\ufeff${text}` : text;
  return encoding === "utf-16be" ? Buffer.from(marked, "utf16le").swap16() : Buffer.from(marked, encoding);
}
