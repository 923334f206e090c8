// tsdown's command prints a notice on Node 20, which rpgraph supports. Its API does the same work without one.
const { build } = await import("tsdown").catch((error) => {
  if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
  // With -g and a git URL, npm runs this without the development dependencies, and then links to a folder that it deletes.
  console.error(
    'The build tools are missing. In a clone, run npm ci. From git, run npm install -g "./$(npm pack -s git+URL)".',
  );
  process.exit(1);
});

await build({ logLevel: "warn" });
await import("./copy-grammars.mjs");
await import("./copy-highlighter.mjs");
