// The whole page once its data has loaded. It chooses the views for the current address.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Marks, Overview, Version } from "../protocol.ts";
import { type Address, go, href } from "./address.ts";
import type { Backend } from "./backend.ts";
import { Code, type CodeProps } from "./code.tsx";
import { Dependencies } from "./dependencies.tsx";
import { useLoaded } from "./hooks.ts";
import { useKeys } from "./keys.ts";
import { lightsOf } from "./lights.ts";
import { Missing } from "./missing.tsx";
import { type Model, useModel } from "./model.ts";
import { Panel } from "./panel.tsx";
import { Notice, Pending } from "./parts.tsx";
import { Results, routeMarks } from "./results.tsx";
import { type Item, isGroup, isGroupId, trail } from "./tree.ts";
import { Treemap } from "./treemap.tsx";

interface Props {
  backend: Backend;
  overview: Overview;
  version: Version;
  address: Address;
}

function marksLoader(
  { search, unreached, live }: Backend,
  { q, overlay }: Address,
  overview: Overview,
): (() => Promise<Marks>) | undefined {
  if (q) return () => search(q);
  if (overlay === "routes") return async () => routeMarks(overview);
  return overlay === "unreached" ? unreached : overlay === "impact" ? live?.impact : undefined;
}

/** Groups belong to one view, so a switch starts again from the top. A file or definition stays selected. */
function grouped(address: Address, by: string): Partial<Address> {
  return { by, at: isGroupId(address.at) ? "" : address.at };
}

export function Workspace({ backend, overview, version, address }: Props): JSX.Element {
  const model = useModel(backend, overview, version, address);
  const { item, tree, definitions, byFolder } = model;
  const shown = useRef<Item | undefined>(undefined);
  if (item) shown.current = item;
  const load = marksLoader(backend, address, overview);
  const marks = useLoaded(
    load ? `${address.overlay} ${address.q}` : "",
    overview,
    async () => load?.() ?? { groups: [] },
  );
  const lights = useMemo(() => {
    const found = marks.value?.groups.some((group) => group.marks.length > 0);
    return marks.value && found ? lightsOf(marks.value, model) : undefined;
  }, [marks.value, tree, definitions]);

  useEffect(() => {
    document.title = [item?.parent && item.name, overview.name, "rpgraph"].filter(Boolean).join(" · ");
  }, [item, overview]);
  useKeys({
    "/": () => document.querySelector<HTMLTextAreaElement>("#search")?.select(),
    Escape: () => go(address.at ? { at: item?.parent?.id ?? "" } : { q: "", overlay: "" }),
    f: () => go(grouped(address, byFolder ? "" : "folders")),
    d: () => go({ show: address.show ? "" : "dependencies" }),
  });

  if (overview.placed.length === 0) {
    return (
      <Notice title="There is no code to show">
        No source file in a supported language was found in {overview.name}. Run rpgraph status to see what was skipped.
      </Notice>
    );
  }
  return (
    <div class="workspace">
      {load && <Results marks={marks} address={address} model={model} />}
      <main>
        <Toolbar model={model} address={address} />
        {address.was && <p class="banner">{address.was} has moved here.</p>}
        {item ? (
          <Stage backend={backend} version={version} address={address} model={model} item={item} lights={lights} />
        ) : (
          <Missing
            id={address.at}
            before={shown.current?.id === address.at ? shown.current : undefined}
            {...{ backend, version, model }}
          />
        )}
      </main>
      <aside class="panel" aria-label="Details" key={address.at}>
        {item && <Panel item={item} model={model} />}
      </aside>
    </div>
  );
}

function Toolbar({
  model: { item, tree, byFolder, all, canHide },
  address,
}: {
  model: Model;
  address: Address;
}): JSX.Element {
  const choice = (label: string, changes: Partial<Address>, chosen: boolean): JSX.Element => (
    <a href={href(chosen ? {} : changes)} aria-current={chosen}>
      {label}
    </a>
  );
  return (
    <div class="toolbar">
      <nav class="crumbs" aria-label="Breadcrumbs">
        {trail(item ?? tree.root).map(({ id, name }) => (
          <a
            key={id}
            href={href({ at: id, by: byFolder ? "folders" : "" })}
            title={name}
            aria-current={id === item?.id}
          >
            {name}
          </a>
        ))}
      </nav>
      {item && isGroup(item) && canHide && (
        <label title="Tests, examples and vendored code">
          <input type="checkbox" checked={all} onChange={() => go({ all: all ? "" : "1" })} /> Tests
        </label>
      )}
      <nav class="switch" aria-label="Group by">
        {choice("Purpose", grouped(address, ""), !byFolder)}
        {choice("Folders", grouped(address, "folders"), byFolder)}
      </nav>
      {item && isGroup(item) && (
        <nav class="switch" aria-label="Show">
          {choice("Map", { show: "" }, address.show !== "dependencies")}
          {choice("Dependencies", { show: "dependencies" }, address.show === "dependencies")}
        </nav>
      )}
    </div>
  );
}

function Stage(props: CodeProps & { address: Address }): JSX.Element {
  const { address, model, item, lights } = props;
  if (!isGroup(item)) return item.code ? <Code {...props} /> : <Pending of={model.file} />;
  if (address.show !== "dependencies") return <Treemap focus={item} selected={address.at} lights={lights} />;
  const { fileTies } = model;
  return fileTies.value ? (
    <Dependencies key={item.id} focus={item} fileTies={fileTies.value} lights={lights} />
  ) : (
    <Pending of={fileTies} />
  );
}
