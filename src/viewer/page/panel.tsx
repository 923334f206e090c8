import type { JSX } from "preact";
import { featurePathOf } from "../../graph/ids.ts";
import type { Tie } from "../../graph/strongest.ts";
import type { GraphNode, Lines } from "../../graph/types.ts";
import { parentOf } from "../../hierarchy/places.ts";
import { counted } from "../../operations/shared/format.ts";
import { href } from "./address.ts";
import type { Model } from "./model.ts";
import { Bar, NodeLink, Section, Some, sizeText, tint } from "./parts.tsx";
import { tiesAcross } from "./ties.ts";
import { FOLDER, type Item, isGroup } from "./tree.ts";

const ROWS = 15;
const TIES = 6;

interface Props {
  item: Item;
  model: Model;
}

function spanText([first, last]: Lines): string {
  return first === last ? `line ${first}` : `lines ${first}–${last}`;
}

/** What is known of the selected node. */
export function Panel({ item, model }: Props): JSX.Element {
  const node = item.place ?? item.code;
  const { code } = item;
  const where = code && code.kind !== "file" && code.kind !== "resource" ? spanText(code.lines) : sizeText(item);
  return (
    <div class="details">
      <header style={tint(item.parent && item.mix[0]?.[0])}>
        <span class="kind">{item.kind}</span>
        <h2>{item.name}</h2>
        <p class="quiet">{where}</p>
      </header>
      {node && item.kind !== "route" && <Features node={node} />}
      {code?.doc && (
        <Section title="Docs">
          <p class="doc">{code.doc}</p>
        </Section>
      )}
      {item.place && (
        <Section title="Folders">
          {(item.place.folders.length > 0 ? item.place.folders : (item.place.paths ?? [])).map((folder) => (
            <FolderLink key={folder} folder={folder} />
          ))}
        </Section>
      )}
      {code && <Whereabouts code={code} model={model} />}
      {model.byFolder && isGroup(item) && (
        <Section title="Areas, by lines">
          {item.mix.map(([area, lines]) => (
            <Bar
              key={area.id}
              to={href({ at: area.id, by: "" })}
              name={area.name}
              value={lines}
              most={item.mix[0]?.[1] ?? 1}
              area={area}
            />
          ))}
        </Section>
      )}
      {item.children.length > 0 && <Members item={item} />}
      {item.parent && isGroup(item) && <Ties item={item} model={model} />}
      {!item.parent && <Guide model={model} />}
      {item.extras.length > 0 && <Extras item={item} />}
    </div>
  );
}

function Features({ node: { features, origin, stale } }: { node: GraphNode }): JSX.Element {
  return (
    <Section title="What it does">
      <ul class="features">
        {features.map((feature) => (
          <li key={feature}>{feature}</li>
        ))}
      </ul>
      <p class="quiet">
        {features.length === 0
          ? "It has no features"
          : origin === "model"
            ? "Written by a model"
            : "Derived from names and docs"}
        {stale ? ", for older code." : "."}
      </p>
    </Section>
  );
}

/** A folder without source files is not `known` to the map, and is only named. */
function FolderLink({ folder, known = true }: { folder: string; known?: boolean }): JSX.Element {
  const top = folder === "." || folder === "";
  if (!known && !top) return <span class="path quiet">{folder}/</span>;
  return (
    <a class="path" href={href({ at: top ? "" : FOLDER + folder, by: "folders" })}>
      {top ? "." : folder}/
    </a>
  );
}

function Whereabouts({ code: { id, path = "" }, model }: { code: GraphNode; model: Model }): JSX.Element {
  const place = model.placeOf(id);
  return (
    <Section title="Where it is">
      {place && (
        <a class="place" href={href({ at: place.id, by: "" })}>
          {featurePathOf(place.id).replaceAll("/", " › ")}
        </a>
      )}
      <FolderLink
        folder={parentOf(path)}
        known={model.overview.placed.some((file) => file.id.startsWith(`${parentOf(path)}/`))}
      />
    </Section>
  );
}

function Members({ item }: { item: Item }): JSX.Element {
  const most = item.children.reduce((lines, child) => Math.max(lines, child.lines), 0);
  return (
    <Section
      title={item.children[0]?.kind === "area" ? "Areas, by lines" : "Contents, by lines"}
      count={item.children.length}
    >
      <Some
        of={item.children}
        first={ROWS}
        each={({ id, name, lines, mix }) => (
          <Bar key={id} to={href({ at: id })} name={name} value={lines} most={most} area={mix[0]?.[0]} />
        )}
      />
    </Section>
  );
}

function Extras({ item }: { item: Item }): JSX.Element {
  // A newcomer wants the README before the settings of tools, whose names start with a dot.
  const isTooling = ({ id }: Item): number => Number(/(^|\/)\./.test(id));
  const shallowFirst = (a: Item, b: Item): number =>
    isTooling(a) - isTooling(b) || a.id.split("/").length - b.id.split("/").length;
  return (
    <Section title={isGroup(item) ? "Files that are not source" : "Routes"} count={item.extras.length}>
      <Some
        of={isGroup(item) ? item.extras.toSorted(shallowFirst) : item.extras}
        first={TIES}
        each={({ id, mix }) => <NodeLink key={id} id={id} area={mix[0]?.[0]} />}
      />
    </Section>
  );
}

function Ties({ item, model: { fileTies, tree } }: Props): JSX.Element {
  const ties = fileTies.value ? tiesAcross(fileTies.value, item) : [];
  const list = (title: string, far: "from" | "to"): JSX.Element | null => {
    const isTest = (tie: Tie): number => Number(tree.items.get(tie[far])?.mix[0]?.[0].hue === undefined);
    const own = ties.filter((tie) => tie[far] !== item.id).sort((a, b) => isTest(a) - isTest(b));
    return own.length === 0 ? null : (
      <Section title={`${title}, by pairs of files`} count={own.length}>
        <Some
          of={own}
          first={TIES}
          each={({ [far]: id, weight }) => {
            const other = tree.items.get(id);
            return (
              <Bar
                key={id}
                to={href({ at: id })}
                name={other?.name ?? id}
                value={weight}
                most={ties[0]?.weight ?? 1}
                area={other?.mix[0]?.[0]}
              />
            );
          }}
        />
      </Section>
    );
  };
  return (
    <>
      {list("Uses", "to")}
      {list("Used by", "from")}
    </>
  );
}

function Guide({ model: { overview } }: { model: Model }): JSX.Element {
  return (
    <Section title="Getting around">
      <dl class="keys">
        <dt>/</dt>
        <dd>search</dd>
        <dt>← ↑ → ↓</dt>
        <dd>move, then Enter to open; in source, scroll</dd>
        <dt>Esc</dt>
        <dd>go up</dd>
        <dt>f, d</dt>
        <dd>folders, dependencies</dd>
      </dl>
      {overview.skipped > 0 && (
        <p class="quiet">
          {counted(overview.skipped, "file")} skipped: see <code>rpgraph status</code>.
        </p>
      )}
    </Section>
  );
}
