// The IDs of files, definitions, routes and parts of the map.
const FEATURE_PREFIX = "feature:";
const ROUTE_ID = /^route:[A-Z]+ \//;

export function fileId(path: string): string {
  return path.replace(/[%:#]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** `localId` is the dotted name, with `#2` and so on where definitions would share it. */
export function definitionId(path: string, localId: string): string {
  return `${fileId(path)}:${localId}`;
}

/** `label` is the method and the path, and `count` numbers the routes that share it. */
export function routeId(label: string, count = 1): string {
  return count > 1 ? `route:${label}#${count}` : `route:${label}`;
}

export function isRouteId(id: string): boolean {
  return ROUTE_ID.test(id);
}

export function featureId(featurePath: string): string {
  return FEATURE_PREFIX + featurePath;
}

/** The feature path of an abstract node's ID. A bare feature path comes back unchanged. */
export function featurePathOf(id: string): string {
  return id.startsWith(FEATURE_PREFIX) ? id.slice(FEATURE_PREFIX.length) : id;
}

/** The path and local ID in the ID of a file or a definition. */
export function splitId(id: string): { path: string; localId?: string } {
  const colon = id.indexOf(":");
  const path = (colon < 0 ? id : id.slice(0, colon)).replace(/%(25|3A|23)/g, decodeURIComponent);
  return colon < 0 ? { path } : { path, localId: id.slice(colon + 1) };
}
