// Requests to a server that the user named, through the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose.
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";

export type { Response };

/** A proxy could not reach a model on this machine, and should not see the code that is sent to it. */
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
/** A model can be silent for minutes. The caller's signal sets the limit. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

export type Send = (url: string, init: RequestInit) => Promise<Response>;

/** A `fetch` for one server, which keeps its connections open between requests. */
export function senderFor(baseUrl: string): Send {
  const isLocal = LOOPBACK.test(new URL(baseUrl).hostname);
  let dispatcher: Dispatcher | undefined;
  return async (url, init) => {
    dispatcher ??= isLocal ? new Agent(NO_TIMEOUTS) : new EnvHttpProxyAgent(NO_TIMEOUTS);
    return fetch(url, { ...init, dispatcher });
  };
}
