import type { JSX } from "preact";
import { number } from "../../operations/shared/format.ts";
import type { Marks } from "../protocol.ts";
import type { Loaded } from "./hooks.ts";
import type { Model } from "./model.ts";
import { NodeLink, Notice, Pending, Section, Some } from "./parts.tsx";
import { href, type Route } from "./route.ts";

const ROWS = 30;
const WORDS: Record<string, [title: string, none: string, advice: string]> = {
  search: ["Search", "Nothing matches", "Try other words, a name, or a piece of a path."],
  unreached: ["Unreached code", "No unreached code was found", "For the entry points, run rpgraph reach."],
  impact: ["Uncommitted work", "No uncommitted changes to code", "Edit a file, and what it affects lights up."],
};

/** The list of what is lit on the map. */
export function Results({ marks, route, model }: { marks: Loaded<Marks>; route: Route; model: Model }): JSX.Element {
  const [title, none, advice] = WORDS[route.q ? "search" : route.overlay] ?? ["", "", ""];
  const groups = marks.value?.groups.filter((group) => group.marks.length > 0);
  const isHidden = (id: string): boolean => {
    const area = model.areaOf(id);
    return !model.all && area !== undefined && area.hue === undefined;
  };
  const hidden = groups?.flatMap((group) => group.marks).filter(({ id }) => isHidden(id)).length ?? 0;
  return (
    <aside class="results" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <a href={href({ q: "", overlay: "" })} aria-label="Close" title="Close">
          ×
        </a>
      </header>
      {!groups && <Pending of={marks} />}
      {groups?.length === 0 && <Notice title={none}>{advice}</Notice>}
      {marks.value?.note && <p class="quiet">{marks.value.note}</p>}
      {hidden > 0 && (
        <a class="more" href={href({ all: "1" })}>
          Light up {number(hidden)} more, in tests and examples
        </a>
      )}
      {groups?.map((group) => (
        <div key={group.title} class={`group ${group.tone}`}>
          <Section title={group.title} count={group.marks.length}>
            <Some
              of={group.marks}
              first={groups.length > 1 ? ROWS / 3 : ROWS}
              each={({ id, note }) => (
                <NodeLink key={id} id={id} note={note} area={model.areaOf(id)} current={id === route.at} />
              )}
            />
          </Section>
        </div>
      ))}
    </aside>
  );
}
