import { fromEach } from "../languages/registry.ts";

/** One line of a stack trace. */
export interface Frame {
  /** As written, with `/`: probably a path on another machine. */
  path: string;
  line?: number;
  /** The function's own name, without its class or module. */
  name?: string;
  /** 0 for the frame that failed, 1 for its caller, and so on. */
  depth: number;
}

const PATH = String.raw`(?<path>(?:[A-Za-z]:)?[^\s():"'<>]*\.[A-Za-z]\w{0,4})`;
const LINE = String.raw`(?<line>\d+)`;
const pattern = (source: string): RegExp => new RegExp(source.replace("PATH", PATH).replace("LINE", LINE));

const FRAMES = fromEach((language) => language.frames);
const OUTERMOST_FIRST = FRAMES.flatMap(({ patterns, failingLast }) => (failingLast ? patterns.map(pattern) : []));
const INNERMOST_FIRST = FRAMES.flatMap(({ patterns, failingLast }) => (failingLast ? [] : patterns.map(pattern)));
const NAMES_ABOVE = FRAMES.flatMap(({ nameAbove }) => nameAbove ?? []);
const MAX_LINE = 400;

function ownName(written: string | undefined): string | undefined {
  const parts = written?.split(/[.:#]+/).filter((part) => /^[\w$]+[?!]?$/.test(part) && !/^func\d+$/.test(part));
  return parts?.at(-1);
}

function firstMatch(patterns: RegExp[], line: string): Record<string, string | undefined> | undefined {
  for (const each of patterns) {
    const groups = each.exec(line)?.groups;
    if (groups) return groups;
  }
  return undefined;
}

/** The frames of the stack traces among `lines`, by the index of their line. */
export function readFrames(lines: string[]): Map<number, Frame> {
  const frames = new Map<number, Frame>();
  const reversed: Frame[] = [];
  let depth = 0;
  lines.forEach((raw, index) => {
    const line = raw.replace(/^[\s>|]+/, "").trimEnd();
    if (line.length > MAX_LINE) return;
    const outermost = firstMatch(OUTERMOST_FIRST, line);
    const groups = outermost ?? firstMatch(INNERMOST_FIRST, line);
    if (!groups?.path) return;
    const above = lines[index - 1]?.trim().slice(0, MAX_LINE) ?? "";
    if (!frames.has(index - 1) && !frames.has(index - 2) && !frames.has(index - 3)) depth = 0;
    const frame: Frame = {
      path: groups.path.replace(/\\+/g, "/"),
      line: groups.line ? Number(groups.line) : undefined,
      name: ownName(groups.name ?? NAMES_ABOVE.map((each) => each.exec(above)?.[1]).find(Boolean)),
      depth: depth++,
    };
    frames.set(index, frame);
    if (outermost) reversed.unshift(frame);
  });
  reversed.forEach((frame, index) => {
    frame.depth = index;
  });
  return frames;
}
