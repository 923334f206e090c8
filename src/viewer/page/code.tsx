import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { splitId } from "../../graph/ids.ts";
import type { Version } from "../protocol.ts";
import type { Backend } from "./backend.ts";
import { Callers } from "./callers.tsx";
import { Chain } from "./chain.tsx";
import { useReadingPosition } from "./history.ts";
import { useLoaded } from "./hooks.ts";
import type { Light } from "./lights.ts";
import type { Model } from "./model.ts";
import { Pending, Section } from "./parts.tsx";
import { SourceView } from "./source.tsx";
import { type Item, labelOf } from "./tree.ts";
import { Treemap } from "./treemap.tsx";

export interface CodeProps {
  backend: Backend;
  version: Version;
  model: Model;
  item: Item;
  lights?: Map<string, Light>;
}

/** A file, definition, resource or route: its place among its neighbours in the file, its connections, and its source. */
export function Code({ backend, version, model, item, lights }: CodeProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const neighbors = useLoaded(item.id, version, () => backend.neighbors(item.id));
  const isWhole = item.kind === "file" || item.kind === "resource";
  const focus = item.children.length > 0 || isWhole ? item : (item.parent ?? item);
  const source = model.file.value?.source;
  const route = model.routes.get(item.id);
  useReadingPosition(frame, item.id);
  // Keys scroll what has the focus. Someone who came here by keyboard keeps their place.
  useLayoutEffect(() => {
    if (!document.querySelector(":is(a, textarea, input):focus-visible")) frame.current?.focus({ preventScroll: true });
  }, [item.id]);

  const shared = { backend, version, model };
  const links = neighbors.value;
  const isLoose = item.kind === "resource" && links?.users.length === 0 && links.uses.length === 0;
  const text = source && item.code && <SourceView key={`source ${item.id}`} source={source} lines={item.code.lines} />;
  return (
    <div class={item.children.length > 0 ? "code" : "code leaf"} ref={frame} tabIndex={-1}>
      {!route && focus.children.length > 0 && (
        <Treemap focus={focus} selected={item.id} lights={lights?.has(focus.id) ? lights : undefined} />
      )}
      {!links && <Pending of={neighbors} />}
      {links && route && <Chain key={item.id} {...shared} item={item} neighbors={links} />}
      {links && !route && !isLoose && <Callers key={item.id} item={item} neighbors={links} areaOf={model.areaOf} />}
      {!text && <p class="quiet">This page was made without source code.</p>}
      {text && !route && text}
      {text && route?.handlers.map((id) => <Handler key={id} {...shared} id={id} />)}
      {text && route && <Section title={`Declared in ${item.code?.path}`}>{text}</Section>}
    </div>
  );
}

function Handler({ backend, version, id }: { backend: Backend; version: Version; id: string }): JSX.Element {
  const { path } = splitId(id);
  const file = useLoaded(path, version, () => backend.file(path));
  const lines = file.value?.nodes.find((node) => node.id === id)?.lines;
  return (
    <Section title={`Handled by ${labelOf(id)[0]}, in ${path}`}>
      {file.value?.source && lines ? <SourceView source={file.value.source} lines={lines} /> : <Pending of={file} />}
    </Section>
  );
}
