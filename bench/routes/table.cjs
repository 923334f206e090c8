// Prints an Express application's own route table, one `METHOD PATH` a line: node table.cjs FILE_THAT_EXPORTS_THE_APP
const { createRequire } = require("node:module");
const { resolve } = require("node:path");

const file = resolve(process.argv[2]);
const load = createRequire(file);
const { Router } = load("express");

// Express keeps only a compiled pattern of the path that a router is mounted at.
const methods = Router.prototype.use ? Router.prototype : Router;
const { use } = methods;
methods.use = function (...args) {
  const before = this.stack.length;
  const result = use.apply(this, args);
  for (const layer of this.stack.slice(before)) layer.mountedAt = typeof args[0] === "string" ? args[0] : "";
  return result;
};

function print(router, prefix) {
  for (const { route, handle, mountedAt = "" } of router.stack) {
    for (const method of Object.keys(route?.methods ?? {})) {
      for (const path of [route.path].flat())
        console.log(method === "_all" ? "ANY" : method.toUpperCase(), prefix + path);
    }
    if (handle.stack) print(handle, prefix + mountedAt.replace(/\/$/, ""));
  }
}

const app = load(file);
print(app._router ?? app.router, "");
process.exit(0);
