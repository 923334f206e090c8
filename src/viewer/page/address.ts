import { useEffect, useState } from "preact/hooks";

/** All that decides what the page shows. It lives in the URL's fragment; "" is each field's default. */
export interface Address {
  /** The selected node: its ID, or `folder:` and a path. */
  at: string;
  /** `folders` */
  by: string;
  /** `dependencies` */
  show: string;
  q: string;
  /** `routes`, `unreached` or `impact` */
  overlay: string;
  /** Set to show tests, examples and vendored code. */
  all: string;
  /** The ID that led to `at`, before its node moved. */
  was: string;
}

const FIELDS = ["at", "by", "show", "overlay", "all", "q", "was"] as const;

let current = parse();

function parse(): Address {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const field = (name: keyof Address): [string, string] => [name, parameters.get(name) ?? ""];
  return Object.fromEntries(FIELDS.map(field)) as Record<keyof Address, string>;
}

/** The address of the current view with some changes. */
export function href(changes: Partial<Address>): string {
  const address = { ...current, was: "", ...changes };
  const parameters = new URLSearchParams(FIELDS.flatMap((name) => (address[name] ? [[name, address[name]]] : [])));
  return `#${String(parameters).replace(/%2F|%3A/g, decodeURIComponent)}`;
}

export function go(changes: Partial<Address>): void {
  location.hash = href(changes);
}

/** Goes there in place of the current view, so that Back does not return to it. */
export function redirect(changes: Partial<Address>): void {
  location.replace(href(changes));
}

export function useAddress(): Address {
  const [address, setAddress] = useState(current);
  useEffect(() => {
    const follow = (): void => {
      current = parse();
      setAddress(current);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}
