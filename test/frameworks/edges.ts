import { link } from "../languages/check.ts";

/** Every call edge of a fixture, and every edge that a framework gave: `from → to`, or `from ⇒ to` with that basis. */
export async function edgesOf(fixture) {
  const { linked } = await link(fixture);
  const short = ({ path, localId }) => localId ?? path;
  return [...linked.values()]
    .flatMap(({ edges }) => edges)
    .filter(({ kind, basis }) => kind === "invokes" || basis === "framework")
    .map(({ from, to, basis }) => `${short(from)} ${basis === "framework" ? "⇒" : "→"} ${short(to)}`)
    .sort();
}
