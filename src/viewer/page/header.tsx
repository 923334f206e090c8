import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Address, go, href } from "./address.ts";

const THEME = "rpgraph-theme";

export function Header({
  address,
  live,
  hasRoutes,
}: {
  address: Address;
  live: boolean;
  hasRoutes: boolean;
}): JSX.Element {
  const overlay = (name: string, label: string): JSX.Element => (
    <a
      class="button"
      href={href({ overlay: address.overlay === name ? "" : name, q: "" })}
      aria-current={address.overlay === name}
    >
      {label}
    </a>
  );
  return (
    <header class="top">
      <a class="brand" href="#at=">
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <rect width="11" height="20" rx="2.5" fill="#6c9bf0" />
          <rect x="13" width="7" height="11" rx="2" fill="#4fc196" />
          <rect x="13" y="13" width="7" height="7" rx="2" fill="#eda55b" />
        </svg>
        rpgraph
      </a>
      <Search query={address.q} />
      <nav aria-label="Overlays">
        {hasRoutes && overlay("routes", "Routes")}
        {overlay("unreached", "Unreached")}
        {live && overlay("impact", "Uncommitted")}
        <Theme />
      </nav>
    </header>
  );
}

/** A text area, since an input would drop the line ends of a pasted issue. */
function Search({ query }: { query: string }): JSX.Element {
  const [text, setText] = useState(query);
  useLayoutEffect(() => setText(query), [query]);
  const press = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void => {
    const submits = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (!submits && event.key !== "Escape") return;
    event.preventDefault();
    if (submits) go({ q: event.currentTarget.value.trim(), overlay: "", at: "" });
    event.currentTarget.blur();
  };
  return (
    <textarea
      id="search"
      class={text.includes("\n") ? "tall" : ""}
      rows={1}
      wrap="off"
      spellcheck={false}
      aria-label="Search"
      placeholder="Ask a question, or paste an issue, and press Enter"
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
      onKeyDown={press}
    />
  );
}

/** A page that is opened from a file may have no storage, and then the choice lasts as long as the page. */
function remembered(theme?: string): string | undefined {
  try {
    if (theme) localStorage.setItem(THEME, theme);
    return localStorage.getItem(THEME) ?? undefined;
  } catch {
    return theme;
  }
}

function Theme(): JSX.Element {
  const [theme, setTheme] = useState(remembered);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  const toggle = (): void => {
    const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setTheme(remembered(dark ? "light" : "dark"));
  };
  return (
    <button
      type="button"
      class="button"
      onClick={toggle}
      aria-label="Switch theme"
      title="Switch between light and dark"
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8,1.5a6.5,6.5 0 0 1 0,13z" fill="currentColor" />
      </svg>
    </button>
  );
}
