import type { FileLinks, FileView, Marks, Neighbors, Overview, Successors, Version } from "../protocol.ts";

/** Where the page gets its data: the server, or the snapshot in a shared page. */
export interface Backend {
  overview(): Promise<Overview>;
  fileLinks(): Promise<FileLinks>;
  file(path: string): Promise<FileView>;
  neighbors(id: string): Promise<Neighbors>;
  search(text: string): Promise<Marks>;
  unreached(): Promise<Marks>;
  /** Only a server has these. */
  live?: {
    impact(): Promise<Marks>;
    successors(id: string): Promise<Successors>;
    version(withHead: boolean): Promise<Version>;
  };
}

export const STOPPED = "The server does not answer. Run rpgraph view again, and this page will reconnect.";

async function ask<T>(name: string, text = "", method = "GET"): Promise<T> {
  const request =
    method === "GET"
      ? fetch(`api/${name}?q=${encodeURIComponent(text)}`)
      : fetch(`api/${name}`, { method, body: text });
  const response = await request.catch(() => Promise.reject(new Error(STOPPED)));
  const body = await response.json();
  if (!response.ok) throw new Error(body.error.message);
  return body;
}

export const server: Backend = {
  overview: () => ask("overview"),
  fileLinks: () => ask("links"),
  file: (path) => ask("file", path),
  neighbors: (id) => ask("neighbors", id),
  search: (text) => ask("search", text, "POST"),
  unreached: () => ask("unreached"),
  live: {
    impact: () => ask("impact"),
    successors: (id) => ask("successors", id),
    version: (withHead) => ask("version", withHead ? "head" : ""),
  },
};
