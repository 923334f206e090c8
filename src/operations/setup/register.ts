import type { Client } from "./clients.ts";
import { type Format, isSameData, isTable, type Table } from "./format.ts";
import { json } from "./json.ts";
import { toml } from "./toml.ts";

const NAME = "rpgraph";

/** A client's settings with rpgraph's entry. Fields that the user added to it, such as `env`, stay. */
export function register(text: string, client: Client, fields: Table): string {
  const { settings, servers, entry } = read(text, client);
  if (entry && ("url" in entry || "httpUrl" in entry)) throw new Error(`it already has a remote server named ${NAME}`);
  const wanted = { ...entry, ...fields };
  if (isSameData(entry, wanted)) return text;
  const edited = formatOf(client).set(text, [client.key, NAME], fields);
  return verified(edited, client, settings, { ...servers, [NAME]: wanted });
}

/** A client's settings without rpgraph's entry. Empty if nothing else is in them. */
export function unregister(text: string, client: Client): string {
  const { settings, servers, entry } = read(text, client);
  if (!entry) return text;
  const { [NAME]: _, ...others } = servers;
  const edited = verified(formatOf(client).remove(text, [client.key, NAME]), client, settings, others);
  const emptyList = `"${client.key}":{}`;
  const bare = edited.replace(/[\s,]/g, "");
  if (bare === "" || bare === `{${emptyList}}`) return "";
  // A file that is only for servers must keep its list, even an empty one.
  if (client.file.endsWith("mcp.json") || Object.keys(others).length > 0 || !bare.includes(emptyList)) return edited;
  return verified(formatOf(client).remove(edited, [client.key]), client, settings, others);
}

export function isRegistered(text: string, client: Client): boolean {
  try {
    return read(text, client).entry !== undefined;
  } catch {
    return false;
  }
}

function formatOf(client: Client): Format {
  return client.file.endsWith(".toml") ? toml : json;
}

function read(text: string, client: Client): { settings: Table; servers: Table; entry?: Table } {
  const { [client.key]: servers = {}, ...settings } = formatOf(client).parse(text);
  if (!isTable(servers)) throw new Error(`"${client.key}" is not a table of servers`);
  const entry = servers[NAME];
  if (entry !== undefined && !isTable(entry)) throw new Error(`its entry for ${NAME} is not a table`);
  return { settings, servers, entry };
}

/** An edit is kept only if the file then says exactly what was meant, and all else that it said before. */
function verified(edited: string, client: Client, settings: Table, servers: Table): string {
  try {
    const now = read(edited, client);
    if (isSameData(now.settings, settings) && isSameData(now.servers, servers)) return edited;
  } catch {
    // Reported below, in terms of the user's file rather than of the edit.
  }
  throw new Error(`"${client.key}" has a form that cannot be edited safely, such as an inline table or a repeated key`);
}
