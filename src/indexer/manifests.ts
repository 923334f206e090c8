// The record of the manifests that module rules have read, by which an edit to one is noticed.
import { hash } from "node:crypto";
import { linkedText } from "../languages/registry.ts";
import { type Content, isRacy, type Stamp, stampOf, textOf } from "../workspace/read.ts";

/** The stamp and content digest of each. */
export type Manifests = Record<string, [stamp: string, digest: string]>;

/** Reads a manifest and notes in `manifests` what it was like. */
export function readManifest(
  root: string,
  content: (path: string) => Content,
  path: string,
  manifests: Manifests,
): string | undefined {
  const stamp = stampOf(root, path);
  const proven = stamp ? provenStamp(stamp, Date.now()) : "-";
  const text = manifestText(path, content(path));
  manifests[path] = [proven, manifestDigest(text)];
  return text;
}

/** Adds what another reading saw. If that was other content, the record fits neither, and the next check relinks. */
export function noteManifests(manifests: Manifests, seen: Manifests): void {
  for (const [path, record] of Object.entries(seen)) {
    if (!Object.hasOwn(manifests, path)) manifests[path] = record;
    else if (manifests[path]?.[1] !== record[1]) manifests[path] = ["", "unsettled"];
  }
}

export function manifestText(path: string, content: Content): string | undefined {
  const text = textOf(content);
  return text && linkedText(path, text);
}

export function manifestDigest(text: string | undefined): string {
  return text === undefined ? "" : hash("sha1", text);
}

/** A file that changed within the current clock tick can change again and keep its stamp. */
export function provenStamp(stamp: Stamp, now: number): string {
  return isRacy(stamp, now) ? "" : stamp.key;
}
