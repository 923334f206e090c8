// What the reader did to a view, kept for each entry of the browser's history, so that Back finds it as it was left.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const memories = new Map<number, Map<string, unknown>>();

/** The browser gives a new entry no state, and gives an old one its state back. */
function memory(): Map<string, unknown> {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  const known = memories.get(history.state) ?? new Map();
  memories.set(history.state, known);
  return known;
}

/** As `useState`. With a name, the value comes back when the reader does. */
export function useRemembered<T>(name: string | undefined, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((): T => (name && memory().has(name) ? (memory().get(name) as T) : initial));
  const remember = (next: T): void => {
    if (name) memory().set(name, next);
    setValue(next);
  };
  return [value, remember];
}

/** Scrolls an element back to where it was. Its content may still be loading, so this goes on until the reader takes over. */
export function useReadingPosition(element: RefObject<HTMLElement | null>, view: string): void {
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const name = `scroll ${view}`;
    const top = Number(memory().get(name) ?? 0);
    let isRestoring = true;
    const restore = (): void => {
      if (isRestoring) target.scrollTo(0, top);
    };
    const takeOver = (): void => {
      isRestoring = false;
    };
    const save = (): void => {
      if (!isRestoring || top === 0) memory().set(name, target.scrollTop);
    };
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    for (const type of ["wheel", "keydown", "pointerdown"]) addEventListener(type, takeOver, options);
    target.addEventListener("scroll", save, options);
    const growth = new MutationObserver(restore);
    if (top > 0) growth.observe(target, { childList: true, subtree: true });
    restore();
    return () => {
      listening.abort();
      growth.disconnect();
    };
  }, [element, view]);
}
