import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { number } from "../../operations/shared/format.ts";
import type { Link, Neighbors } from "../protocol.ts";
import { href } from "./address.ts";
import { useRemembered } from "./history.ts";
import { Tail, tint } from "./parts.tsx";
import { type Area, type Item, labelOf, shortLabelOf } from "./tree.ts";

const FIRST = 5;
const FIRST_POSSIBLE = 3;
const EDGE_WORDS: Record<string, string> = { invokes: "", depends_on: "", possible: "", references: "refers" };

interface Props {
  item: Item;
  neighbors: Neighbors;
  areaOf(id: string): Area | undefined;
}

interface Wire {
  path: string;
  possible: boolean;
}

export function LinkBox({ link: { id, edge, via, role }, area }: { link: Link; area: Area | undefined }): JSX.Element {
  const [name, where] = shortLabelOf(id);
  const word = [role, via ? `via ${labelOf(via)[0]}` : (EDGE_WORDS[edge] ?? edge)].filter(Boolean).join(", ");
  return (
    <a class="box" href={href({ at: id })} title={id} style={tint(area)}>
      <b>{name}</b>
      <small>
        {word && <em>{word}</em>}
        <Tail text={where} />
      </small>
    </a>
  );
}

/** Users on the left and what is used on the right. The browser lays out the boxes, and the wires follow them. */
export function Callers({ item, neighbors: { users, uses, possible }, areaOf }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [wires, setWires] = useState<Wire[]>([]);
  const [limits, setLimits] = useRemembered("callers", { users: FIRST, uses: FIRST + 2, possible: FIRST_POSSIBLE });
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setWires(wiresIn(element)));
    observer.observe(element);
    return () => observer.disconnect();
  }, [limits, users, uses, possible]);

  const column = (side: keyof Neighbors, title: string, links: Link[], none: string): JSX.Element => (
    <div class={side}>
      <h3>
        {title} <span class="count">{number(links.length)}</span>
      </h3>
      {links.length === 0 && <p class="quiet">{none}</p>}
      {links.slice(0, limits[side]).map((link) => (
        <LinkBox key={link.edge + link.id} link={link} area={areaOf(link.id)} />
      ))}
      {links.length > limits[side] && (
        <button type="button" class="more" onClick={() => setLimits({ ...limits, [side]: limits[side] * 4 })}>
          {number(links.length - limits[side])} more…
        </button>
      )}
    </div>
  );
  return (
    <div class="callers" ref={frame}>
      <svg aria-hidden="true">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="1"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
        >
          <path d="M0,0 8,4 0,8z" />
        </marker>
        {wires.map((wire) => (
          <path key={wire.path} d={wire.path} class={wire.possible ? "wire dashed" : "wire"} marker-end="url(#arrow)" />
        ))}
      </svg>
      <div>
        {column("users", "Used by", users, "No use was found.")}
        {possible.length > 0 && column("possible", "Possible callers: same name, no proof", possible, "")}
      </div>
      <div class="box self" style={tint(item.mix[0]?.[0])} title={item.id}>
        <b>{item.name}</b>
        <small>{item.kind}</small>
      </div>
      {column("uses", "Uses", callsFirst(uses), "Nothing else in this repository.")}
    </div>
  );
}

function callsFirst(links: Link[]): Link[] {
  return links.toSorted((a, b) => Number(a.edge === "references") - Number(b.edge === "references"));
}

function wiresIn(frame: HTMLElement): Wire[] {
  const origin = frame.getBoundingClientRect();
  const self = frame.querySelector(".self")?.getBoundingClientRect() ?? origin;
  return [...frame.querySelectorAll("a.box")].map((element) => {
    const box = element.getBoundingClientRect();
    const [from, to] = box.left < self.left ? [box, self] : [self, box];
    const [x0, x1] = [from.right - origin.left, to.left - origin.left - 8];
    const [y0, y1] = [from, to].map(({ top, height }) => top + height / 2 - origin.top);
    const middle = (x0 + x1) / 2;
    return {
      path: `M${x0},${y0}C${middle},${y0} ${middle},${y1} ${x1},${y1}`,
      possible: element.closest(".possible") !== null,
    };
  });
}
