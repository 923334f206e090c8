import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { isUsageError, messageOf, RpgraphError } from "../graph/errors.ts";
import type { Context } from "../indexer/context.ts";
import type { Session } from "../indexer/session.ts";
import { resolveRange } from "../workspace/git.ts";
import { fileLinks, fileView, graphVersion, neighbors, overview } from "./data.ts";
import { pageHtml } from "./html.ts";
import { impactMarks, searchMarks, unreachedMarks } from "./marks.ts";
import type { FileView, Version } from "./protocol.ts";
import { SuccessorFinder } from "./successors.ts";

export interface ViewOptions {
  /** 0 for any free port. By default 4774, or any free port if that is taken. */
  port?: number;
}

export interface Viewer {
  url: string;
  close(): Promise<void>;
}

const ADDRESS = "127.0.0.1";
const DEFAULT_PORT = 4774;
const MAX_TEXT_BYTES = 1024 * 1024;
/** Any port, so that a forwarded one works. Any other name may be a stranger's that resolves to this machine. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const HEADERS = {
  "cache-control": "no-store",
  "content-security-policy": "frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};
const STATUSES = new Map([
  ["forbidden", 403],
  ["not_found", 404],
  ["unknown_id", 404],
  ["read_only", 405],
  ["too_large", 413],
]);

/** Each takes one text: the parameter `q`, or the body of a POST, since a pasted issue is too long for a URL. */
type Queries = Map<string, (text: string) => Promise<unknown>>;

function queriesOn(session: Session): Queries {
  const successors = new SuccessorFinder();
  const file = (context: Context, path: string): FileView => {
    successors.remember(context, path);
    return fileView(context, path, true);
  };
  return new Map<string, (text: string) => Promise<unknown>>([
    ["/api/version", (also) => version(session, also)],
    ["/api/overview", () => session.run(overview)],
    ["/api/links", () => session.run(fileLinks)],
    ["/api/file", (path) => session.run((context) => file(context, path))],
    ["/api/neighbors", (id) => session.run((context) => neighbors(context, id))],
    ["/api/successors", (id) => session.run((context) => successors.find(context, id), { exclusive: true })],
    ["/api/search", (text) => session.run((context) => searchMarks(context, text))],
    ["/api/unreached", () => session.run(unreachedMarks)],
    ["/api/impact", () => session.run(impactMarks, { exclusive: true })],
  ]);
}

async function version(session: Session, also: string): Promise<Version> {
  // Where git fails, the overlay itself says why.
  const range = also === "head" ? await resolveRange(session.root).catch(() => undefined) : undefined;
  return { graph: await session.run(graphVersion), head: range?.base };
}

export async function serve(session: Session, { port }: ViewOptions = {}): Promise<Viewer> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65535)) {
    throw new RpgraphError("usage", `The port must be a whole number from 0 to 65535, not ${port}.`);
  }
  await session.run(graphVersion);
  const page = pageHtml();
  const queries = queriesOn(session);
  const server = createServer((request, response) => void respond(queries, page, request, response));
  const listen = (at: number): Promise<unknown> => once(server.listen(at, ADDRESS), "listening");
  await (port === undefined ? listen(DEFAULT_PORT).catch(() => listen(0)) : listen(port)).catch((cause: unknown) => {
    const message = `Cannot listen on port ${port ?? 0} (${messageOf(cause)}). Choose another with --port.`;
    throw new RpgraphError("port_unavailable", message, { cause });
  });
  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function respond(
  queries: Queries,
  page: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (status: number, type: string, body: string): void =>
    void response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  try {
    const [path = "", parameters] = (request.url ?? "").split(/\?(.*)/);
    check(request, path);
    if (path === "/") return send(200, "text/html", page);
    const query = queries.get(path);
    if (!query) throw new RpgraphError("not_found", "There is nothing here. The map is at /.");
    const text = request.method === "POST" ? await bodyOf(request) : new URLSearchParams(parameters).get("q");
    send(200, "application/json", JSON.stringify(await query(text ?? "")));
  } catch (error) {
    const code = error instanceof RpgraphError ? error.code : "failed";
    const status = STATUSES.get(code) ?? (isUsageError(error) ? 400 : 500);
    send(status, "application/json", JSON.stringify({ error: { code, message: messageOf(error) } }));
  }
}

function check({ headers, method }: IncomingMessage, path: string): void {
  const { host = "", origin = `http://${host}`, "sec-fetch-site": site = "none" } = headers;
  // A link on another site may lead to the page, which holds no data.
  const foreign = path !== "/" && site !== "none" && site !== "same-origin";
  if (!LOOPBACK.test(host) || origin !== `http://${host}` || foreign) {
    throw new RpgraphError("forbidden", "Only the viewer's own page may ask. Open the address that rpgraph printed.");
  }
  if (method !== "GET" && method !== "HEAD" && !(method === "POST" && path === "/api/search")) {
    throw new RpgraphError("read_only", "The viewer is read-only. Use GET.");
  }
}

async function bodyOf(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_TEXT_BYTES) chunks.push(chunk);
  }
  if (size > MAX_TEXT_BYTES) throw new RpgraphError("too_large", "The text is over 1 MiB. Give the part that matters.");
  return Buffer.concat(chunks).toString();
}
