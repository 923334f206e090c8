import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { CLI } from "../repo.ts";

export const FILES = {
  "auth/tokens.py": 'def check_token(token):\n    """Check that a token has not expired."""\n',
  "views.py": "from auth.tokens import check_token\n\ndef reset(token):\n    check_token(token)\n",
  ".env": "CHECK_TOKEN=hunter2\n",
};
export const FETCH = { name: "fetch_node", arguments: { code_entities: ["check_token"] } };
/** The protocol before 2026, and since. */
export const ERAS = [{}, { versionNegotiation: { mode: "auto" } }];

export function newClient(options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  onTestFinished(() => client.close());
  return client;
}

export async function connect(cwd, args = [], client = newClient(), cli = CLI) {
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, "mcp", ...args], cwd }));
  return client;
}

export async function textOf(answer) {
  return (await answer).content[0].text;
}
