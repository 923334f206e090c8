import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { compare } from "../../graph/collections.ts";
import { number } from "../../operations/shared/format.ts";
import type { Mark, Marks, Overview } from "../protocol.ts";
import { type Address, href } from "./address.ts";
import type { Loaded } from "./hooks.ts";
import type { Model } from "./model.ts";
import { NodeLink, Notice, Pending, Section, Some } from "./parts.tsx";
import { labelOf } from "./tree.ts";

const ROWS = 30;
const WORDS: Record<string, [title: string, none: string, advice: string]> = {
  search: ["Search", "Nothing matches", "Try other words, a name, or a piece of a path."],
  routes: ["Routes", "No route matches", "Try a method, a piece of a path, or the name of a handler."],
  unreached: ["Unreached code", "No unreached code was found", "For the entry points, run rpgraph reach."],
  impact: ["Uncommitted work", "No uncommitted changes to code", "Edit a file, and what it affects lights up."],
};

export function routeMarks({ routes }: Overview): Marks {
  const marks = (apart: boolean): Mark[] =>
    routes
      .filter((route) => route.apart === apart)
      .map(({ id, file, handlers }) => ({
        id,
        note: handlers.map((handler) => labelOf(handler)[0]).join(", ") || `in ${file}`,
      }))
      .sort((a, b) => compare(a.id.replace(/\S+/, ""), b.id.replace(/\S+/, "")));
  return {
    groups: [
      { title: "By path", tone: "hit", marks: marks(false) },
      { title: "In tests and examples", tone: "test", marks: marks(true) },
    ],
  };
}

/** The list of what is lit on the map. */
export function Results({
  marks,
  address,
  model,
}: {
  marks: Loaded<Marks>;
  address: Address;
  model: Model;
}): JSX.Element {
  const kind = address.q ? "search" : address.overlay;
  const [title, none, advice] = WORDS[kind] ?? ["", "", ""];
  const [filter, setFilter] = useState("");
  const isHidden = ({ id }: Mark): boolean => {
    const area = model.areaOf(id);
    return !model.all && area !== undefined && area.hue === undefined;
  };
  const isListed = (mark: Mark): boolean =>
    kind === "routes"
      ? `${labelOf(mark.id)[0]} ${mark.note}`.toLowerCase().includes(filter.trim().toLowerCase())
      : kind !== "unreached" || !isHidden(mark);
  const groups = marks.value?.groups
    .map((group) => ({ ...group, marks: group.marks.filter(isListed) }))
    .filter((group) => group.marks.length > 0);
  const hidden = marks.value?.groups.flatMap((group) => group.marks).filter(isHidden).length ?? 0;
  return (
    <aside class="results" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <a href={href({ q: "", overlay: "" })} aria-label="Close" title="Close">
          ×
        </a>
      </header>
      {kind === "routes" && (
        <input
          class="filter"
          aria-label="Filter routes"
          placeholder="Filter"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {!groups && <Pending of={marks} />}
      {groups?.length === 0 && <Notice title={none}>{advice}</Notice>}
      {marks.value?.note && <p class="quiet">{marks.value.note}</p>}
      {hidden > 0 && (
        <a class="more" href={href({ all: "1" })}>
          {kind === "unreached" ? "Show" : "Light up"} {number(hidden)} more, in tests and examples
        </a>
      )}
      {groups?.map((group) => (
        <div key={group.title} class={`group ${group.tone}`}>
          <Section title={group.title} count={group.marks.length}>
            {group.about && <p class="quiet">{group.about}</p>}
            <Some
              of={group.marks}
              first={groups.length > 1 && kind !== "routes" ? ROWS / 3 : ROWS}
              each={({ id, note }) => (
                <NodeLink key={id} id={id} note={note} area={model.areaOf(id)} current={id === address.at} />
              )}
            />
          </Section>
        </div>
      ))}
    </aside>
  );
}
