import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSize } from "./hooks.ts";

/** At first a drawing is fitted to its frame within these scales. Below the least, its names could not be read. */
const AT_FIRST = { least: 0.8, most: 1.25 };
const LIMITS = { least: 0.1, most: 3 };
const STEP = 1.25;

/** A drawing of a given size in a frame that scrolls, with buttons and Ctrl-wheel to zoom about the frame's middle. */
export function Zoom(props: { width: number; height: number; children: ComponentChildren }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const outer = useRef<HTMLDivElement>(null);
  // The outer size does not change as scroll bars come and go.
  const [width, height] = useSize(outer);
  const [chosen, setChosen] = useState<number>();
  const fit = Math.min(AT_FIRST.most, (width - 1) / props.width, (height - 1) / props.height);
  const scale = chosen ?? Math.max(AT_FIRST.least, fit);
  const middle = useRef({ x: 0.5, y: 0 });
  const zoom = (to: number): void => {
    if (frame.current) {
      const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = frame.current;
      middle.current = {
        x: (scrollLeft + clientWidth / 2) / scrollWidth,
        y: (scrollTop + clientHeight / 2) / scrollHeight,
      };
    }
    setChosen(Math.min(LIMITS.most, Math.max(LIMITS.least, to)));
  };
  useLayoutEffect(() => {
    if (!frame.current) return;
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = frame.current;
    const { x, y } = middle.current;
    frame.current.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
  }, [scale, width]);
  const wheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * STEP ** (-event.deltaY / 100));
  };
  const button = (label: string, sign: string, to: number): JSX.Element => (
    <button type="button" class="button" aria-label={label} title={label} onClick={() => zoom(to)}>
      {sign}
    </button>
  );
  return (
    <div class="zoom" ref={outer}>
      <div class="frame" ref={frame} onWheel={wheel}>
        <div style={{ width: `${props.width * scale}px`, height: `${props.height * scale}px` }}>{props.children}</div>
      </div>
      <nav aria-label="Zoom">
        {button("Zoom out", "−", scale / STEP)}
        {button("Zoom in", "+", scale * STEP)}
        {button("Fit to the window", "Fit", fit)}
      </nav>
    </div>
  );
}
