import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { strongest, type Tie } from "../../graph/strongest.ts";
import { clip, counted } from "../../operations/shared/format.ts";
import { href } from "./address.ts";
import { type Arrangement, arrange, connect, NAME_LENGTH, shapesOf } from "./arrange.ts";
import type { Light } from "./lights.ts";
import { Notice, sizeText, tint } from "./parts.tsx";
import { type FileTies, tiesWithin } from "./ties.ts";
import { type Item, isGroup } from "./tree.ts";
import { Zoom } from "./zoom.tsx";

const MAX_PARTS = 24;
/** A part with this share of the lines, such as `src`, is all that there is to see. */
const DOMINANT = 0.9;

interface Props {
  focus: Item;
  fileTies: FileTies;
  lights?: Map<string, Light>;
}

interface Diagram extends Arrangement {
  group: Item;
  parts: Item[];
  /** All the ties among the parts. Only some have arrows. */
  ties: Tie[];
}

function diagramOf(group: Item, fileTies: FileTies): Diagram | undefined {
  const [largest, other] = group.children;
  const fills =
    largest && isGroup(largest) && (!other || (largest.kind === "folder" && largest.lines >= DOMINANT * group.lines));
  const inner = fills ? diagramOf(largest, fileTies) : undefined;
  if (inner) return inner;
  const all = tiesWithin(fileTies, group);
  const tied = new Set(all.flatMap(({ from, to }) => [from, to]));
  const parts = group.children.filter(({ id }) => tied.has(id)).slice(0, MAX_PARTS);
  const drawn = new Set(parts.map(({ id }) => id));
  const ties = all.filter(({ from, to }) => drawn.has(from) && drawn.has(to));
  return parts.length > 0 ? { group, parts, ties, ...arrange(parts, strongest(ties)) } : undefined;
}

/** The main dependencies among the parts of a group, or all those of the part that is pointed at. */
export function Dependencies({ focus, fileTies, lights }: Props): JSX.Element {
  const [active, setActive] = useState<string>();
  const diagram = useMemo(() => diagramOf(focus, fileTies), [focus, fileTies]);
  if (!diagram) return <Notice title="No dependencies here">No part of {focus.name} uses another of its parts.</Notice>;

  const { group, parts, ties, boxes, arrows, bounds } = diagram;
  const own = ties.filter(({ from, to }) => from === active || to === active);
  const heaviest = ties[0]?.weight ?? 1;
  const left = group.children.length - parts.length;
  return (
    <figure class="dependencies">
      <Zoom width={bounds.width} height={bounds.height}>
        <svg
          viewBox={[bounds.x, bounds.y, bounds.width, bounds.height].join(" ")}
          aria-label={`Dependencies in ${group.name}`}
        >
          {(own.length > 0 ? connect(own, boxes) : arrows).map((arrow) => {
            const [from, to] = [arrow.from, arrow.to].map((id) => parts.find((part) => part.id === id));
            const [line, head] = shapesOf(arrow);
            return (
              <g key={line} class="tie" style={tint(from?.mix[0]?.[0])}>
                <title>{`${from?.name} → ${to?.name}: ${counted(arrow.weight, "pair")} of files`}</title>
                <path d={line} stroke-width={1 + 4 * Math.sqrt(arrow.weight / heaviest)} />
                <polygon points={head} />
              </g>
            );
          })}
          {parts.map((part) => {
            const { x = 0, y = 0, width = 0, height = 0 } = boxes.get(part.id) ?? {};
            const relation = own
              .filter(({ from, to }) => part.id !== active && (from === part.id || to === part.id))
              .map(({ to, weight }) => `${weight} ${to === part.id ? "in" : "out"}`)
              .join(" · ");
            const faint = own.length > 0 && part.id !== active && !relation;
            return (
              <a
                key={part.id}
                href={href({ at: part.id })}
                class={`part ${faint ? "faint" : ""} ${lights?.get(part.id)?.tone ?? ""}`}
                style={tint(part.mix[0]?.[0])}
                onPointerEnter={() => setActive(part.id)}
                onPointerLeave={() => setActive(undefined)}
                onFocus={() => setActive(part.id)}
                onBlur={() => setActive(undefined)}
              >
                <title>{`${part.name}\n${sizeText(part)}`}</title>
                <rect x={x} y={y} width={width} height={height} rx="9" />
                <text x={x + width / 2} y={y + 22}>
                  {clip(part.name, NAME_LENGTH)}
                </text>
                <text class="size" x={x + width / 2} y={y + 39}>
                  {relation || (isGroup(part) ? counted(part.files, "file") : sizeText(part))}
                </text>
              </a>
            );
          })}
        </svg>
      </Zoom>
      <figcaption>
        {group !== focus && `Inside ${group.name}. `}
        An arrow points to what is used, and grows with the pairs of files behind it.
        {arrows.length < ties.length &&
          ` The main ${arrows.length} of ${ties.length} are drawn: point at a part to see all of its own.`}
        {left > 0 && ` Left out, as small or unconnected: ${counted(left, "part")}.`}
      </figcaption>
    </figure>
  );
}
