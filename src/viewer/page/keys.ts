import { useLayoutEffect } from "preact/hooks";

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);
const STOPS = ".cell.depth0, .part";

/** Runs an action for a key that is pressed outside a text field. Arrows move between the parts of the map. */
export function useKeys(actions: Record<string, () => void>): void {
  // A plain effect runs after the next paint, and a key pressed before then would act on the old view.
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || (target instanceof Element && target.matches("textarea, .filter"))) return;
      const action = actions[key];
      action?.();
      if (action || move(key)) event.preventDefault();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function move(key: string): boolean {
  const [dx, dy] = ARROWS.get(key) ?? [];
  const active = document.activeElement;
  const stops = [...document.querySelectorAll<HTMLElement>(STOPS)];
  if (dx === undefined || dy === undefined || !active) return false;
  if (!active.matches(".cell, .part")) {
    // Elsewhere, and over source code, arrows scroll.
    if (!active.matches("body, .code") || (dy !== 0 && document.querySelector(".code"))) return false;
    stops[0]?.focus();
    return true;
  }
  const from = active.getBoundingClientRect();
  const distance = (element: HTMLElement): number => {
    const to = element.getBoundingClientRect();
    const across = Math.max(to.left - from.right, from.left - to.right);
    const down = Math.max(to.top - from.bottom, from.top - to.bottom);
    const [ahead, aside] = dx ? [across, down] : [down, across];
    const onward = dx * (to.left - from.left) + dy * (to.top - from.top) > 0;
    return onward && ahead >= -1 ? ahead + 3 * Math.max(0, aside) : Infinity;
  };
  stops
    .filter((stop) => distance(stop) < Infinity)
    .sort((a, b) => distance(a) - distance(b))[0]
    ?.focus();
  return true;
}
