// Small components and styles that several views use.
import type { ComponentChildren, JSX } from "preact";
import { counted, number } from "../../operations/shared/format.ts";
import { href } from "./address.ts";
import { useRemembered } from "./history.ts";
import type { Loaded } from "./hooks.ts";
import { type Area, type Item, isGroup, shortLabelOf } from "./tree.ts";

/** The style that gives an element the colours of an area. */
export function tint(area: Area | undefined): Record<string, string> {
  return { "--hue": String(area?.hue ?? 260), "--chroma": area?.hue === undefined ? "0.15" : "1" };
}

export function sizeText(item: Item): string {
  const lines = counted(item.lines, "line");
  return isGroup(item) ? `${counted(item.files, "file")} · ${lines}` : lines;
}

export function Notice(props: { title: string; error?: boolean; children?: ComponentChildren }): JSX.Element {
  return (
    <div class={props.error ? "notice error" : "notice"} role={props.error ? "alert" : "status"}>
      <strong>{props.title}</strong>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}

/** What stands in for a value that has not loaded. */
export function Pending({ of }: { of: Loaded<unknown> }): JSX.Element {
  if (of.error === undefined) return <div class="notice loading">Loading…</div>;
  return (
    <Notice title="This cannot be shown" error>
      {of.error}
    </Notice>
  );
}

export function Section(props: { title: string; count?: number; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h3>
        {props.title} {props.count !== undefined && <span class="count">{number(props.count)}</span>}
      </h3>
      {props.children}
    </section>
  );
}

/** The first few of a long list, and a button for more. */
export function Some<T>(props: {
  /** Set if Back should find the list as long as it was left. */
  name?: string;
  of: T[];
  first: number;
  step?: number;
  each: (value: T) => JSX.Element;
}): JSX.Element {
  const [more, setMore] = useRemembered(props.name, 0);
  const shown = props.of.length <= props.first + more + 1 ? props.of.length : props.first + more;
  return (
    <>
      {props.of.slice(0, shown).map(props.each)}
      {shown < props.of.length && (
        <button type="button" class="more" onClick={() => setMore(more * 2 + (props.step ?? 50))}>
          {number(props.of.length - shown)} more…
        </button>
      )}
    </>
  );
}

/** One line. A long path loses its start, since its end names the file. */
export function Tail({ text }: { text: string }): JSX.Element {
  return (
    <small class="tail">
      <bdi>{text}</bdi>
    </small>
  );
}

export function NodeLink(props: { id: string; note?: string; area?: Area; current?: boolean }): JSX.Element {
  const [name, where] = shortLabelOf(props.id);
  return (
    <a
      class="node"
      href={href({ at: props.id })}
      title={props.id}
      style={tint(props.area)}
      aria-current={props.current}
    >
      <b>{name}</b>
      {where && <Tail text={where} />}
      {props.note && <em>{props.note}</em>}
    </a>
  );
}

/** A row with a bar for its share of the largest in its list. */
export function Bar(props: { to: string; name: string; value: number; most: number; area?: Area }): JSX.Element {
  return (
    <a class="bar" href={props.to} title={props.name} style={tint(props.area)}>
      <span>{props.name}</span>
      <small>{number(props.value)}</small>
      <i style={{ width: `${(100 * props.value) / (props.most || 1)}%` }} />
    </a>
  );
}
