import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { groupBy } from "../../graph/collections.ts";
import type { Lines } from "../../graph/types.ts";
import { printable } from "../../operations/shared/format.ts";
import type { Source } from "../protocol.ts";
import { href } from "./address.ts";
import { highlight, type Token } from "./highlight.ts";
import { Some } from "./parts.tsx";

const FIRST_LINES = 400;

/** The definition that a word stands for, where the line leaves no doubt. */
function targetOf(word: string, tokens: Token[], mentioned: string[]): string | undefined {
  const [id, other] = new Set(mentioned.filter((each) => each.replace(/#\d+$/, "").split(/[:.]/).at(-1) === word));
  return id && !other && tokens.filter(({ text }) => text === word).length === 1 ? id : undefined;
}

export function SourceView({ source, lines: [first, last] }: { source: Source; lines: Lines }): JSX.Element {
  const all = useMemo(() => highlight(printable(source.text.replaceAll("\r\n", "\n")), source.language), [source]);
  const mentions = useMemo(() => groupBy(source.mentions, ([line]) => line), [source]);
  const line = ([offset, tokens]: [number, Token[]]): JSX.Element => {
    const mentioned = mentions.get(first + offset)?.map(([, id]) => id) ?? [];
    return (
      <div class="line" data-line={first + offset}>
        {tokens.map(({ text, kind }) => {
          const id = kind === "word" ? targetOf(text, tokens, mentioned) : undefined;
          if (id === undefined) return kind === "word" || kind === "plain" ? text : <span class={kind}>{text}</span>;
          return (
            <a key={id} href={href({ at: id })} title={id}>
              {text}
            </a>
          );
        })}
      </div>
    );
  };
  return (
    <div class="source">
      <Some
        name="source"
        of={[...all.slice(first - 1, last).entries()]}
        first={FIRST_LINES}
        step={FIRST_LINES}
        each={line}
      />
    </div>
  );
}
