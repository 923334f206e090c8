import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { number } from "../../operations/shared/format.ts";
import { href } from "./address.ts";
import { useSize } from "./hooks.ts";
import { type Box, type Cell, layOut, transformOf } from "./layout.ts";
import type { Light } from "./lights.ts";
import { sizeText, tint } from "./parts.tsx";
import { type Item, trail } from "./tree.ts";

interface Props {
  focus: Item;
  selected: string;
  lights?: Map<string, Light>;
}

const ZOOM = { duration: 280, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)" };

export function Treemap({ focus, selected, lights }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [width, height] = useSize(frame);
  const cells = useMemo(() => (width > 0 ? layOut(focus, { x: 0, y: 0, width, height }) : []), [focus, width, height]);
  const before = useRef({ focus, cells });

  // The new cells are drawn once and moved as one sheet, which costs the browser no layout.
  useLayoutEffect(() => {
    const old = before.current;
    before.current = { focus, cells };
    if (old.focus.id === focus.id || matchMedia("(prefers-reduced-motion)").matches) return;
    const whole = { x: 0, y: 0, width, height };
    const inward = trail(focus).some(({ id }) => id === old.focus.id);
    const part = inward ? cellFor(old.cells, focus) : cellFor(cells, old.focus);
    const transform = part ? (inward ? transformOf(whole, part) : transformOf(part, whole)) : "none";
    sheet.current?.animate({ transform: [transform, "none"], opacity: [0.3, 1] }, ZOOM);
  }, [focus, cells, width, height]);

  return (
    <div class={lights ? "treemap lit" : "treemap"} ref={frame}>
      <div class="sheet" ref={sheet}>
        {cells.map((cell) => (
          <CellView key={cell.item.id + cell.depth} cell={cell} selected={selected} light={lights?.get(cell.item.id)} />
        ))}
      </div>
    </div>
  );
}

/** The cell of an item, or of its nearest ancestor that has one. */
function cellFor(cells: Cell[], item: Item): Box | undefined {
  const ids = new Set(trail(item).map(({ id }) => id));
  return cells.findLast((cell) => ids.has(cell.item.id));
}

function CellView({ cell, selected, light }: { cell: Cell; selected: string; light?: Light }): JSX.Element {
  const { item, name, x, y, width, height, depth, open } = cell;
  const features = (item.place ?? item.code)?.features ?? [];
  // A frame round several areas takes the colour of none.
  const [area, areaLines = 0] = item.mix[0] ?? [];
  const colors = tint(open && areaLines < 0.75 * item.lines ? undefined : area);
  const named = width >= 34 && height >= 17;
  const classes = [
    "cell",
    `depth${depth}`,
    open ? "open" : "shut",
    light?.tone,
    !named ? "blank" : width < 76 || height < 26 ? "small" : "",
  ];
  return (
    <a
      class={classes.filter(Boolean).join(" ")}
      href={href({ at: item.id })}
      data-id={item.id}
      title={[name, `${item.kind} · ${sizeText(item)}`, ...features].join("\n")}
      aria-label={name}
      aria-current={item.id === selected || undefined}
      tabIndex={depth === 0 ? 0 : -1}
      style={{ ...colors, left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}
    >
      {named && (
        <span class="name">
          <b class={open || height < 40 || !name.includes(" ") ? "" : "wraps"}>{name}</b>
          {light && width >= 56 && (light.count > 1 || !item.code) && <mark>{number(light.count)}</mark>}
          {open && depth === 0 && !light && width > 150 + name.length * 9 && <small>{sizeText(item)}</small>}
        </span>
      )}
      {!open && width >= 96 && height >= 72 && (
        <small class="about">{features.slice(0, 3).join(" · ") || sizeText(item)}</small>
      )}
      {!open && item.mix.length > 1 && height >= 26 && (
        <span class="mix">
          {item.mix.map(([area, lines]) => (
            <i key={area.id} style={{ ...tint(area), flexGrow: String(lines) }} />
          ))}
        </span>
      )}
    </a>
  );
}
