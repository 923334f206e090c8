import { type Frame, readFrames } from "./frames.ts";
import { fromTitle } from "./template.ts";

/** A name such as `Model.save`, as the text uses it. */
export interface Mention {
  parts: string[];
  /** It is in a code block or backticks, or is spelt as only code is. */
  isCode: boolean;
  place: "title" | "prose" | "code";
}

export interface Location {
  path: string;
  line?: number;
}

/** What people paste, taken apart. */
export interface Issue {
  title: string;
  /** The sentences, without the template around them. */
  prose: string;
  /** Code blocks and program output, without stack frames. */
  code: string;
  /** The lines that report an error or warning. */
  errors: string;
  frames: Frame[];
  /** Paths and permalinks outside stack traces. */
  locations: Location[];
  mentions: Mention[];
}

/** A longer text is read at both ends: the report comes first, and a log ends with its failure. */
const MAX_LENGTH = 40_000;
const MAX_LINE = 2_000;
const MAX_TITLE = 300;

const FENCE = /^\s*(```|~~~|\{\{\{|\}\}\})/;
const HEADING = /^\s*(?:#{1,6} +(.*)|\*\*([^*]{1,80})\*\*:?|<summary>(.*)<\/summary>)\s*$/;
const SETUP_HEADING =
  /\b(versions?|environment|platform|system|os|checklist|check ?list|code of conduct|willing|before (asking|submitting)|who can help|region|install\w*)\b|show_versions/i;
const TEMPLATE_LINE =
  /^\s*(?:[-*] \[[ xX]\]|_No response_|Description\s*$|\(last modified by|[-*]? ?[\w ./()-]{1,30}\s*(?::|==|\s)\s*v?\d+\.\d+[\w.+-]*\s*$)/;
const UNFENCED_CODE =
  /^(?:\t| {4}|>>>|\.\.\. |\$ |In \[\d+\]|Out ?\[\d+\]|(?:from [\w.]+ )?import |class \w+.*[:{]|def \w+)/;
const ERROR_LINE = /(?:Error|Exception|Warning)\b:|\b(?:error|panic|fatal|warning)(?:\[\w+\])?:/i;
const URL = /\b[a-z]{3,8}:\/\/[^\s)>\]"'`]+/g;
const LOCATION = /(?<![\w./\\@+~-])([\w./\\@+~-]*\w\.[A-Za-z]\w{0,3})(?![\w(])(?:(?:#L|:|, line | line )(\d+))?/g;
const NAME = /(?<![\w$])[A-Za-z_$][\w$]*(?:(?:\.|::|->|#|\\)[A-Za-z_$][\w$]*)*/g;

function mentionsIn(text: string, place: Mention["place"]): Mention[] {
  return text.split("`").flatMap((piece, index) =>
    [...piece.matchAll(NAME)].map((match) => {
      const parts = match[0].split(/\.|::|->|#|\\/);
      const spelt = /_|[a-z][A-Z]|[A-Z]{2}[a-z]{2}/.test(match[0]) || piece[match.index + match[0].length] === "(";
      return { parts, place, isCode: place === "code" || index % 2 === 1 || parts.length > 1 || spelt };
    }),
  );
}

function locationsIn(line: string): Location[] {
  return [...line.matchAll(LOCATION)].map(([, path = "", number]) => ({
    path: path.replace(/\\+/g, "/"),
    line: number ? Number(number) : undefined,
  }));
}

/** The end of an address often names a page or a definition; its host and folders name nothing. */
function withoutUrls(line: string): string {
  return line.replace(URL, (url) => (url.split("/").length > 3 ? url.slice(url.lastIndexOf("/") + 1) : ""));
}

function withoutComments(text: string): string {
  return text
    .split("<!--")
    .map((piece, index) => (index > 0 && piece.includes("-->") ? piece.slice(piece.indexOf("-->") + 3) : piece))
    .join(" ");
}

export function readIssue(text: string): Issue {
  const half = MAX_LENGTH / 2;
  const kept = text.length > MAX_LENGTH ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  const all = withoutComments(kept)
    .trim()
    // Long runs of blanks say nothing, and patterns would try every way to split them.
    .replace(/[^\S\n]{5,}/g, "    ")
    .split(/\r?\n/)
    .flatMap((line) => line.match(new RegExp(`.{1,${MAX_LINE}}`, "gs")) ?? [""]);
  const lines = fromTitle(all);
  const frames = readFrames(lines);
  const parts = { title: [] as string[], prose: [] as string[], code: [] as string[], errors: [] as string[] };
  const locations: Location[] = [];
  let fenced = false;
  let inSetup = false;
  lines.forEach((written, index) => {
    const frame = frames.get(index);
    if (frame) {
      parts.code.push(frame.name ?? "");
      return;
    }
    if (FENCE.test(written) && written.split("```").length < 3) {
      fenced = !fenced;
      return;
    }
    const line = withoutUrls(written);
    const heading = fenced || index === 0 ? null : HEADING.exec(line);
    if (heading) inSetup = SETUP_HEADING.test(line) && line.length < 60;
    if (ERROR_LINE.test(line)) parts.errors.push(line);
    else if (index > 0 && (TEMPLATE_LINE.test(line) || (inSetup && line.length < 100))) return;
    if (heading && line.length < 60 && !line.includes("`")) return;
    locations.push(...locationsIn(written));
    if (index === 0 && line.length <= MAX_TITLE) parts.title.push(line);
    else (fenced || UNFENCED_CODE.test(line) ? parts.code : parts.prose).push(line);
  });
  const title = parts.title.join("\n") || (parts.errors.at(-1) ?? parts.prose[0] ?? "").slice(0, MAX_TITLE);
  const prose = parts.prose.join("\n");
  const code = parts.code.join("\n");
  const mentions = [
    ...mentionsIn(title, "title"),
    ...parts.prose.flatMap((line) => mentionsIn(line, "prose")),
    ...mentionsIn(code, "code"),
  ];
  return { title, prose, code, errors: parts.errors.join("\n"), frames: [...frames.values()], locations, mentions };
}
