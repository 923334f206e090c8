// The way of a request: from a route to its handler, and on through what that calls.
import type { JSX } from "preact";
import type { Link, Neighbors, Version } from "../protocol.ts";
import type { Backend } from "./backend.ts";
import { LinkBox } from "./callers.tsx";
import { useRemembered } from "./history.ts";
import { useLoaded } from "./hooks.ts";
import type { Model } from "./model.ts";
import { Section, Some, tint } from "./parts.tsx";
import type { Item } from "./tree.ts";

/** The steps that are drawn at first, the handler included. Each further one takes a click. */
const OPEN_STEPS = 3;
const FIRST_CALLS = 6;
const FIRST_LATER_CALLS = 3;
const FIRST_CALLERS = 4;

interface Shared {
  backend: Backend;
  version: Version;
  model: Model;
}

interface StepsProps extends Shared {
  uses: Link[];
  /** The IDs from the route up to here. */
  trail: string[];
}

export function Chain({ item, neighbors, ...shared }: Shared & { item: Item; neighbors: Neighbors }): JSX.Element {
  const callers = (title: string, kind: string, links: Link[]): JSX.Element => (
    <Section title={title} count={links.length}>
      <div class={`senders ${kind}`}>
        <Some
          of={links}
          first={FIRST_CALLERS}
          each={(link) => <LinkBox key={link.id} link={link} area={shared.model.areaOf(link.id)} />}
        />
      </div>
    </Section>
  );
  return (
    <div class="request">
      {neighbors.users.length > 0 && callers("Requested by", "users", neighbors.users)}
      <Section title="What a request runs">
        <div class="chain">
          <div class="box self" style={tint(item.mix[0]?.[0])} title={item.id}>
            <b>{item.name.split(/(?=\/)/).flatMap((segment) => [segment, <wbr key={segment} />])}</b>
          </div>
          <Steps {...shared} uses={neighbors.uses} trail={[item.id]} />
        </div>
      </Section>
      {neighbors.possible.length > 0 && callers("Possibly requested by", "possible", neighbors.possible)}
    </div>
  );
}

/** Calls, and the resources that are read or rendered. A type that is only named does not run. */
function onward({ uses, trail, model }: StepsProps): Link[] {
  const isResource = (id: string): boolean => model.tree.items.get(id)?.kind === "resource";
  const inResource = isResource(trail.at(-1) ?? "");
  // A template runs what it names, but its links and forms lead to other requests.
  const runs = ({ id, edge }: Link): boolean =>
    inResource ? !model.routes.has(id) : trail.length === 1 || edge === "invokes" || isResource(id);
  const steps = uses.filter((link) => runs(link) && !trail.includes(link.id));
  return [...new Map(steps.map((link) => [link.id, link])).values()];
}

function Steps(props: StepsProps): JSX.Element | null {
  const { trail, uses: _, ...shared } = props;
  const name = trail.join(" ");
  const [isOpen, setOpen] = useRemembered(`open ${name}`, trail.length <= OPEN_STEPS);
  const steps = onward(props);
  if (steps.length === 0) return null;
  if (!isOpen) {
    return (
      <button type="button" class="more further" title="Follow its calls" onClick={() => setOpen(true)}>
        +{steps.length}
      </button>
    );
  }
  return (
    <div class="steps">
      <Some
        name={`more ${name}`}
        of={steps}
        first={trail.length < OPEN_STEPS ? FIRST_CALLS : FIRST_LATER_CALLS}
        each={(link) => <Step key={link.id} {...shared} link={link} trail={[...trail, link.id]} />}
      />
    </div>
  );
}

function Step({ link, trail, ...shared }: Shared & { link: Link; trail: string[] }): JSX.Element {
  const { value, error } = useLoaded(link.id, shared.version, () => shared.backend.neighbors(link.id));
  return (
    <div class="step">
      <LinkBox link={link} area={shared.model.areaOf(link.id)} />
      {value && <Steps {...shared} uses={value.uses} trail={trail} />}
      {error && <small class="quiet">{error}</small>}
    </div>
  );
}
