// What is shown for an ID that is not in the graph. Where its node is known to have moved, the page follows it.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Successors, Version } from "../protocol.ts";
import { href, redirect } from "./address.ts";
import type { Backend } from "./backend.ts";
import { useLoaded } from "./hooks.ts";
import type { Model } from "./model.ts";
import { NodeLink, Notice, Pending } from "./parts.tsx";
import { type Item, isGroup, isGroupId, trail } from "./tree.ts";

interface Props {
  id: string;
  /** The node as it was last shown, if it was. */
  before: Item | undefined;
  backend: Backend;
  version: Version;
  model: Model;
}

function filesIn(item: Item): string[] {
  return isGroup(item) ? item.children.flatMap(filesIn) : [item.id];
}

/** A group is the same if it holds the same files at the same depth. */
function fromTree({ id, before, model: { tree } }: Props): Successors {
  const files = before && isGroup(before) ? filesIn(before).sort() : [];
  const first = tree.items.get(files[0] ?? id);
  const group = before && first && trail(first)[trail(before).length - 1];
  if (group && String(filesIn(group).sort()) === String(files)) return { ids: [group.id], certain: true };
  const name = id.split(/[/:]/).at(-1)?.toLowerCase();
  const namesakes = [...tree.items.values()].filter((item) => item.name.toLowerCase() === name);
  return { ids: namesakes.map((item) => item.id), certain: false };
}

/** The closest thing around it that still exists. */
function around(id: string, model: Model): Item {
  const outer = id.replace(/[/:.]?[^/:.]*$/, "");
  const known = model.definitions?.get(outer) ?? model.tree.items.get(outer);
  return known ?? around(outer, model);
}

export function Missing(props: Props): JSX.Element {
  const { id, backend, version, model } = props;
  const found = useLoaded(id, version, async () =>
    backend.live && !isGroupId(id) ? backend.live.successors(id) : fromTree(props),
  );
  const [moved] = found.value?.certain ? found.value.ids : [];
  useEffect(() => {
    if (moved) redirect({ at: moved, was: id });
  }, [moved, id]);
  if (!found.value || moved) return <Pending of={found} />;
  const { ids } = found.value;
  const outer = around(id, model);
  return (
    <div class="missing">
      <Notice title="This is not in the graph">
        {id} may have been renamed or removed. <a href={href({ at: outer.id })}>Go to {outer.name}.</a>
      </Notice>
      {ids.length > 0 && <h3>It may now be {ids.length > 1 ? "one of these" : "this"}</h3>}
      {ids.map((other) => (
        <NodeLink key={other} id={other} area={model.areaOf(other)} />
      ))}
    </div>
  );
}
