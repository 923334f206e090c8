// Who may talk to the HTTP server: the address that it listens on, and the checks on each request.
import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import { RpgraphError } from "../graph/errors.ts";

const MIN_TOKEN = 16;
const DEFAULT_RATE = 600;
const WINDOW_MS = 60_000;

export interface AccessOptions {
  /** `PORT`, `HOST:PORT` or `[IPv6]:PORT`. Without a host, the server listens on loopback. */
  address: string;
  /** If it is given, every client must send it. It must be, unless only this machine can connect. */
  token?: string;
  /** More names that clients reach the server by, such as a proxy's. */
  allowHosts?: string[];
  /** The most requests in a minute from one address. */
  rate?: number;
}

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

const bare = (host: string): string => host.replace(/^\[|\]$/g, "");

function parseAddress(address: string): { host: string; port: number } {
  const [, host = "127.0.0.1", port] = /^(?:([\w.-]+|\[[\da-f:.]+\]):)?(\d{1,5})$/i.exec(address) ?? [];
  if (Number(port) <= 65_535) return { host: host.toLowerCase(), port: Number(port) };
  throw new RpgraphError("usage", `"${address}" is no address. Give a port, or a host and a port: 8765, 0.0.0.0:8765.`);
}

function hostNameOf(typed: string): string {
  const url = typed.includes("://") ? typed : `http://${typed}`;
  if (URL.canParse(url) && !typed.includes("*")) return new URL(url).hostname;
  throw new RpgraphError("usage", `"${typed}" is no host name. Give one such as code.example.com.`);
}

export class Access {
  /** As a URL spells it. */
  readonly host: string;
  readonly port: number;
  private readonly isLoopback: boolean;
  private readonly names: string[];
  private readonly tokenHash: Buffer | undefined;
  private readonly rate: number;
  private readonly counts = new Map<string, number>();
  private windowEnd = 0;

  constructor({ address, token: typed, allowHosts = [], rate = DEFAULT_RATE }: AccessOptions) {
    const { host, port } = parseAddress(address);
    const token = typed?.trim();
    this.host = host;
    this.port = port;
    this.rate = rate;
    this.isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(host);
    const own = this.isLoopback ? [host] : [host, hostname().toLowerCase()];
    this.names = [...localhostAllowedHostnames(), ...own, ...allowHosts.map(hostNameOf)];
    // A proxy in front makes a server on loopback reachable too.
    const isShared = !this.isLoopback || allowHosts.length > 0;
    if (token ? !/^[!-~]+$/.test(token) || (isShared && token.length < MIN_TOKEN) : isShared) {
      throw new RpgraphError(
        "usage",
        `Set RPGRAPH_MCP_TOKEN to a secret of at least ${MIN_TOKEN} ASCII characters with no spaces, such as the ` +
          "output of `openssl rand -hex 32`. Other machines need it to read the code that is served.",
      );
    }
    this.tokenHash = token ? hash("sha256", token, "buffer") : undefined;
  }

  get listenHost(): string {
    return bare(this.host);
  }

  /** A web page can make a browser send requests here, under the page's own name or origin. */
  checkSender({ headers }: IncomingMessage): Refusal | undefined {
    const host = validateHostHeader(headers.host, this.names);
    // A page cannot point an IP address at this server, as it can a name.
    if (!host.ok && (this.isLoopback || !isIP(bare(host.hostname ?? "")))) {
      return { status: 403, message: `${host.message}. If that is this server's name, start it with --allow-host.` };
    }
    const origin = validateOriginHeader(headers.origin, this.names);
    return origin.ok
      ? undefined
      : { status: 403, message: `${origin.message}. Pages from there may not call this server.` };
  }

  checkClient({ headers, socket }: IncomingMessage): Refusal | undefined {
    const [, token = ""] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
    const isKnown = !this.tokenHash || timingSafeEqual(this.tokenHash, hash("sha256", token, "buffer"));
    // Strangers are counted apart, so that behind a proxy they cannot use up the team's share.
    const wait = this.count(`${isKnown} ${socket.remoteAddress}`);
    if (wait > 0) {
      const message = `The limit is ${this.rate} requests a minute. Try again in ${wait} s.`;
      return { status: 429, message, headers: { "retry-after": String(wait) } };
    }
    if (isKnown) return undefined;
    const message = 'Send the server\'s token in the header "Authorization: Bearer TOKEN".';
    return { status: 401, message, headers: { "www-authenticate": 'Bearer realm="rpgraph"' } };
  }

  /** The seconds until a client that is over its limit may go on, or 0. */
  private count(client: string): number {
    const now = performance.now();
    if (now >= this.windowEnd) {
      this.counts.clear();
      this.windowEnd = now + WINDOW_MS;
    }
    const count = (this.counts.get(client) ?? 0) + 1;
    this.counts.set(client, count);
    return count > this.rate ? Math.ceil((this.windowEnd - now) / 1000) : 0;
  }
}
