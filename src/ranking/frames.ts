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

/** Python prints the failing frame last. */
const OUTERMOST_FIRST = [
  String.raw`File "(?<path>[^"]+)", line LINE(?:, in (?<name>[\w.]+))?`,
  String.raw`^File PATH:LINE, in (?<name>[\w.]+)?`,
  String.raw`^PATH:LINE: (?:in (?<name>\w+)|\w*(?:Error|Exception)|$)`,
  String.raw`^PATH in (?<name>\w+)\(`,
].map(pattern);

const INNERMOST_FIRST = [
  // Java and Kotlin, JavaScript, C#, Firefox and Safari
  String.raw`^at (?:async |new )?(?<name>[^\s(]+)(?: \[as \w+\])? ?\((?:[\w-]+:/+(?:[\w.]+:\d+)?)?PATH(?:\?\S*?)?:LINE`,
  String.raw`^at (?<name>[^\s(]+)\(.*\) in PATH:line LINE`,
  String.raw`^(?<name>[\w$.]+)@(?:[\w-]+:/+(?:[\w.]+:\d+)?)?PATH:LINE`,
  // Ruby, PHP, then gdb and the sanitizers
  String.raw`^(?:from )?PATH:LINE:in [\x60'](?:.* in )?(?<name>[^']+)'`,
  String.raw`^#\d+ PATH\(LINE\)`,
  String.raw`^#\d+ +(?:0x\w+ in )?(?<name>[\w:~]+).* PATH:LINE`,
  // Go and Rust name the function on the line above.
  "^(?:at (?:file://)?|thread .* panicked at (?:'.*', )?)PATH:LINE",
  String.raw`^PATH:LINE(?: \+0x\w+| \(0x\w+\))?$`,
].map(pattern);

const NAME_ABOVE = /^(?:\d+: +(?:0x\w+ - )?(\S+?)(?:::h[0-9a-f]{16})?|(\S+\.\w+)\([^()]*\))$/;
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
    const python = firstMatch(OUTERMOST_FIRST, line);
    const groups = python ?? firstMatch(INNERMOST_FIRST, line);
    if (!groups?.path) return;
    const above = NAME_ABOVE.exec(lines[index - 1]?.trim().slice(0, MAX_LINE) ?? "");
    if (!frames.has(index - 1) && !frames.has(index - 2) && !frames.has(index - 3)) depth = 0;
    const frame: Frame = {
      path: groups.path.replace(/\\+/g, "/"),
      line: groups.line ? Number(groups.line) : undefined,
      name: ownName(groups.name ?? above?.[1] ?? above?.[2]),
      depth: depth++,
    };
    frames.set(index, frame);
    if (python) reversed.unshift(frame);
  });
  reversed.forEach((frame, index) => {
    frame.depth = index;
  });
  return frames;
}
