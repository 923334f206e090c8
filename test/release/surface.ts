// Describes what a build offers as lines of text, one for each promise. A later build must give every recorded line,
// and may give more.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { parseAnswer } from "./workspace.ts";

export const unique = (lines) => [...new Set(lines)].sort();

/** The promises that `now` breaks. A line that ends in "is required" is a demand, which may go but may not come. */
export function broken(recorded, now) {
  const isDemand = (line) => line.endsWith(" is required");
  const offered = new Set(now);
  // Any string covers a choice of strings.
  const isOffered = (line) => offered.has(line) || offered.has(line.replace(/: ".*"$/, ": string"));
  // A new command, tool or option object may demand what it likes.
  const hadOwner = (line) => {
    const owner = line.replace(/ is required$/, "").replace(/[. ][^. ]*$/, "");
    return recorded.some((old) => old === owner || old.startsWith(`${owner}: `));
  };
  return [
    ...recorded.filter((line) => !isDemand(line) && !isOffered(line)).map((line) => `gone: ${line}`),
    ...now.filter((line) => isDemand(line) && !recorded.includes(line) && hadOwner(line)).map((line) => `new: ${line}`),
  ];
}

/** The path and type of every value in a JSON document. */
export function fieldsOf(value, path = "$") {
  if (value === null) return [];
  if (Array.isArray(value)) return unique([`${path}: array`, ...value.flatMap((each) => fieldsOf(each, `${path}[]`))]);
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return unique(Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`)));
}

function flagLines(command, entry) {
  const [, names, value = ""] = /^ {2}(-[\w-]+(?:, -[\w-]+)*)(?: ([<[]\S+))?/.exec(entry);
  const listed = /\(choices: ((?:"[^"]*"(?:, )?)+)/.exec(entry.replace(/\s+/g, " "))?.[1];
  const values = value ? (listed?.match(/"[^"]*"/g) ?? ["string"]) : [];
  return names.split(", ").flatMap((name) => [
    ...(value.startsWith("<") ? [] : [`${command} ${name} alone`]),
    ...values.map((each) => `${command} ${name}: ${each}`),
    // A flag that starts to take a value, or more of them, swallows the argument after it.
    `${command} ${name} takes ${value.includes("...") ? "many values" : value ? "one value" : "no value"}`,
  ]);
}

/** Commands, arguments and flags, from the help. The names of placeholders are free to change. */
export function commandLines(workspace, words = []) {
  const help = workspace.run([...words, "--help"]).stdout.split(/^Examples:/m)[0];
  const command = ["rpgraph", ...words].join(" ");
  const usage = help.split("\n")[0].match(/[<[]\S+/g) ?? [];
  const operands = usage.filter((each) => each !== "[options]");
  const entries = help.split(/\n(?= {0,2}\S)/);
  const children = usage.includes("[command]")
    ? entries.flatMap((each) => /^ {2}([a-z][\w-]*)/.exec(each)?.[1] ?? [])
    : [];
  return unique([
    command,
    ...operands.flatMap((operand, index) => [
      `${command} argument${index + 1}`,
      ...(operand.startsWith("<") ? [`${command} argument${index + 1} is required`] : []),
      ...(operand.includes("...") ? [`${command} argument${index + 1} repeats`] : []),
    ]),
    ...entries.filter((entry) => entry.startsWith("  -")).flatMap((entry) => flagLines(command, entry)),
    ...children.filter((name) => name !== "help").flatMap((name) => commandLines(workspace, [...words, name])),
  ]);
}

/** A command's exit code, and the fields that it prints with `--json`. */
export function answerLines(workspace, args) {
  const { status, stdout } = workspace.run([...args, "--json"]);
  return [`exit code ${status}`, ...fieldsOf(parseAnswer(args, stdout))];
}

function schemaLines(schema, path) {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.flatMap((option) => schemaLines(option, path));
  const kinds = schema.enum?.map((each) => JSON.stringify(each)) ?? [schema.type ?? "any"].flat();
  return [
    ...kinds.map((kind) => `${path}: ${kind}`),
    ...(schema.required ?? []).map((name) => `${path}.${name} is required`),
    ...(schema.items ? schemaLines(schema.items, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => schemaLines(each, `${path}.${name}`)),
  ];
}

/** The MCP tools with their parameters, and which of the calls are answered. */
export async function toolLines({ cliPath, root, env }, calls) {
  const client = new Client({ name: "release", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cliPath, "mcp"], cwd: root, env }));
  try {
    const lines = (await client.listTools()).tools.flatMap(({ name, inputSchema, annotations }) => [
      ...schemaLines(inputSchema, name),
      ...(annotations?.readOnlyHint ? [`${name} is read-only`] : []),
    ]);
    for (const call of calls) {
      const { isError, content } = await client.callTool(call).catch(() => ({ isError: true }));
      if (!isError && content[0].text) lines.push(`${call.name} answers ${JSON.stringify(call.arguments)}`);
    }
    return unique(lines);
  } finally {
    await client.close();
  }
}

/** What `view --json` prints, and the status, media type and fields of the viewer's answer to each request. */
export async function routeLines({ cliPath, root, env }, requests) {
  const args = [cliPath, "view", "--no-open", "--port", "0", "--json"];
  const viewer = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(viewer, "close");
  try {
    let printed = "";
    for await (const chunk of viewer.stdout.iterator({ destroyOnReturn: false })) {
      printed += chunk;
      if (printed.trimEnd().endsWith("}")) break;
    }
    viewer.stdout.resume();
    const started = JSON.parse(printed);
    const lines = fieldsOf(started, "view");
    for (const { path, ...request } of requests) {
      const response = await fetch(new URL(path, started.url), request);
      const type = response.headers.get("content-type")?.split(";")[0];
      const body = await response.text();
      const fields = type === "application/json" ? fieldsOf(JSON.parse(body)) : [];
      lines.push(...[`${response.status} ${type}`, ...fields].map((line) => `${request.method} ${path} ${line}`));
    }
    return unique(lines);
  } finally {
    viewer.kill();
    await closed;
  }
}
