import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, or what a byte order mark says. A byte that does not fit becomes U+FFFD, and costs nothing around it. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
