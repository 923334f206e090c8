import { posix } from "node:path";
import type { Framework } from "../../../syntax/framework.ts";
import { exportedMethods, pathInPackage, routePath } from "./file-routes.ts";

export const sveltekit: Framework = {
  name: "SvelteKit",
  dependency: /^@sveltejs\/kit$/,
  conventions: [{ files: /(^|\/)(\+[^/]+|src\/(hooks[^/]*|params\/[^/]+|service-worker\.\w+))$/, open: true }],
  fileRoutes(file, project, exported) {
    const inside = /\/\+(page|server)\b/.test(file) ? pathInPackage(file, project, "@sveltejs/kit") : undefined;
    const [, folders = "", name] = /^src\/routes\/(.*)\+([^/]+)$/.exec(inside ?? "") ?? [];
    if (!name) return [];
    const path = routePath(folders);
    if (name.startsWith("server.")) return exportedMethods(path, exported());
    const siblings = project.filesIn(posix.dirname(file)).map((each) => posix.basename(each));
    // A page is one route, whichever of its files there are. What loads its data on the server stands for it.
    const loader = ["+page.server.ts", "+page.server.js", "+page.ts", "+page.js"].find((each) =>
      siblings.includes(each),
    );
    const isMain = loader ? loader === `+${name}` : name.endsWith(".svelte");
    return [
      ...(isMain ? [{ method: "GET", path, handler: "load" }] : []),
      ...(exported().includes("actions") ? [{ method: "POST", path, handler: "actions" }] : []),
    ];
  },
};
