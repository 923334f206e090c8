import type { Command } from "commander";
import type { Hub } from "../hub/hub.ts";
import type { Published } from "../hub/refresh.ts";
import type { HubAddOptions, HubRepository } from "../hub/registry.ts";
import { answer, examples, positive } from "../operations/shared/command.ts";
import { counted } from "../operations/shared/format.ts";
import { warn } from "../operations/shared/terminal.ts";
import { addHttpOptions, type HttpFlags, serveUntilStopped, stopSignal } from "./mcp.ts";

const DEFAULT_PORT = "8765";

async function withHub<T>(work: (hub: Hub) => Promise<T>): Promise<T> {
  const hub = await (await import("../hub/hub.ts")).openHub(undefined, { onWarning: warn });
  try {
    return await work(hub);
  } finally {
    await hub.close();
  }
}

function statusText(repositories: HubRepository[]): string {
  const troubled = repositories.filter(({ state }) => state !== "current");
  const line = ({ name, branch, commit, state, reason }: HubRepository): string =>
    `${state.padEnd(8)} ${name}${branch ? ` (${branch})` : ""}${commit ? ` at ${commit.slice(0, 12)}` : ""}${reason ? `: ${reason}` : ""}`;
  const total = counted(repositories.length, "repository", "repositories");
  const current = repositories.filter(({ state }) => state === "current");
  return [...[...current, ...troubled].map(line), `${total}, ${troubled.length} behind or failing`].join("\n");
}

export function addHub(program: Command): void {
  const hub = program
    .command("hub")
    .description("index and serve an organisation's repositories, on the PostgreSQL that RPGRAPH_HUB_URL names")
    .addHelpText(
      "after",
      examples("rpgraph hub add git@example.com:acme/shop.git", "rpgraph hub worker", "rpgraph hub serve"),
    );
  hub
    .command("add <url>")
    .description("register a repository and branch; for one that is registered, have it fetched now")
    .option("--branch <name>", "by default, the remote's own default")
    .option("--name <name>", "what answers call it; by default, the end of its address")
    .action(async (url: string, options: HubAddOptions, command: Command) => {
      const added = await withHub((open) => open.add(url, options));
      await answer(command, added, () => `${added.name} is registered, and waits for \`rpgraph hub worker\`.`);
    });
  hub
    .command("remove <name>")
    .description("forget a repository, by its name or address")
    .action(async (name: string, _: unknown, command: Command) => {
      const result = await withHub((open) => open.remove(name));
      await answer(command, result, () => `Removed ${result.removed.join(", ")}.`);
    });
  hub
    .command("status")
    .description("the commit of each repository, and what is behind or failing")
    .action(async (_: unknown, command: Command) => {
      const result = await withHub((open) => open.status());
      await answer(command, result, () => statusText(result.repositories));
    });
  hub
    .command("worker")
    .description("fetch, index and publish the repositories, until stopped")
    .option("--every <seconds>", "the time between two looks at a repository (default: 60)", positive)
    .option("--once", "look at every repository once, and end")
    .action(async (options: { every?: number; once?: boolean }, command: Command) => {
      const published: Published[] = [];
      const onPublish = (each: Published): void => {
        if (options.once) published.push(each);
        warn(`Published ${each.name} at ${each.commit.slice(0, 12)}, with ${counted(each.parsed, "file")} parsed.`);
      };
      await withHub((open) => open.work({ ...options, onPublish, signal: stopSignal() }));
      if (options.once) await answer(command, { published }, () => `${published.length} published.`);
    });
  addHttpOptions(hub.command("serve"))
    .description(`serve the tools over Streamable HTTP, by default on port ${DEFAULT_PORT} of loopback`)
    .option("--cache <megabytes>", "how much disk the unpacked indexes may take (default: 2000)", positive)
    .action(({ http = DEFAULT_PORT, cache }: HttpFlags & { cache?: number }, command: Command) =>
      withHub((open) => serveUntilStopped(command, http, (access) => open.serve({ ...access, cacheMegabytes: cache }))),
    );
}
