// Serves MCP over Streamable HTTP. It keeps no sessions, so any number of copies can stand behind one address.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createMcpHandler, type McpHttpHandler, type McpServer } from "@modelcontextprotocol/server";
import { messageOf, RpgraphError } from "../graph/errors.ts";
import { errorCode } from "../workspace/paths.ts";
import { Access, type AccessOptions, type Refusal } from "./http-access.ts";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const DRAIN_MS = 10_000;
/** JSON-RPC leaves this code to the server. */
const SERVER_ERROR = -32_000;

export interface HttpOptions extends AccessOptions {
  /** Called for each request. */
  createServer(): McpServer;
  /** What `/health` says beside `status`. It needs no token, so it must say nothing of the code. A throw gives 503. */
  health?(): object | Promise<object>;
  warn(message: string): void;
}

export interface HttpServer {
  url: string;
  /** Takes no more connections, and gives the calls under way some seconds to end. */
  close(): Promise<void>;
}

function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store", ...headers });
  response.end(JSON.stringify(body));
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  sendJson(response, status, { jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }, headers);
}

/** Undefined if it is too long. The rest is read and dropped, since a client that is cut off never sees the refusal. */
async function readBody(request: IncomingMessage): Promise<Buffer<ArrayBuffer> | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) return undefined;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The SDK speaks the web's `Request` and `Response`. */
async function relay(handler: McpHttpHandler, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body = await readBody(request);
  if (!body) {
    request.resume();
    return refuse(response, {
      status: 413,
      message: "A request holds at most 4 MiB. Send only the part that matters.",
    });
  }
  const gone = new AbortController();
  response.once("close", () => gone.abort());
  const reply = await handler.fetch(
    new Request("http://localhost/mcp", {
      method: request.method,
      headers: Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]),
      body: request.method === "POST" ? body : undefined,
      signal: gone.signal,
    }),
  );
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
  await pipeline(reply.body ? Readable.fromWeb(reply.body) : [], response);
}

export async function serveOnHttp(options: HttpOptions): Promise<HttpServer> {
  const access = new Access(options);
  const onerror = (error: unknown): void => options.warn(`rpgraph: ${messageOf(error)}`);
  const handler = createMcpHandler(options.createServer, { onerror, maxRequestBodySize: MAX_BODY_BYTES });

  const respond = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const path = request.url?.replace(/\/?(\?.*)?$/s, "");
    const refusal = access.checkSender(request) ?? (path === "/health" ? undefined : access.checkClient(request));
    if (refusal) return refuse(response, refusal);
    if (path === "/health") return sendJson(response, 200, { status: "ok", ...(await options.health?.()) });
    if (path !== "/mcp" && path !== "") return refuse(response, { status: 404, message: "The tools are at /mcp." });
    if (request.method === "POST") return relay(handler, request, response);
    return refuse(response, { status: 405, message: "Send MCP messages with POST.", headers: { allow: "POST" } });
  };
  const server = createServer((request, response) => {
    // Once the server is closing, a connection ends with its last answer.
    response.once("close", () => server.listening || server.closeIdleConnections());
    respond(request, response).catch((error: unknown) => {
      if (response.destroyed) return;
      onerror(error);
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 503, message: "The server cannot answer now. Its log says why." });
    });
  });
  try {
    await once(server.listen(access.port, access.listenHost), "listening");
  } catch (error) {
    const where = `${access.host}:${access.port}`;
    throw new RpgraphError(
      "port_unavailable",
      `Cannot listen on ${where} (${errorCode(error)}). Give another address.`,
    );
  }
  return {
    url: `http://${access.host}:${(server.address() as AddressInfo).port}/mcp`,
    close: async () => {
      const timer = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await once(server.close(), "close");
      clearTimeout(timer);
      await handler.close();
    },
  };
}
