import type { Framework } from "../../../syntax/framework.ts";
import { exportedMethods, pathInPackage, routePath } from "./file-routes.ts";

export const nextjs: Framework = {
  name: "Next.js",
  dependency: /^next$/,
  conventions: [
    { files: /(^|\/)pages\//, open: true },
    {
      files:
        /(^|\/)app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon|(opengraph|twitter)-image)\.\w+$/,
      open: true,
    },
    { files: /(^|\/)(middleware|proxy|instrumentation(-client)?|mdx-components)\.\w+$/, open: true },
  ],
  fileRoutes(file, project, exported) {
    const inside = /(^|\/)(app|pages)\//.test(file) ? pathInPackage(file, project, "next") : undefined;
    const [, router, folders = "", name = ""] =
      /^(?:src\/)?(app|pages)\/(.*?)([^/]+)\.[jt]sx?$/.exec(inside ?? "") ?? [];
    // A folder with an underscore is private, and one with dots in parentheses shows another route's page.
    if (router === "app" && !/(^|\/)(_|\(\.|@)/.test(folders)) {
      if (name === "route") return exportedMethods(routePath(folders), exported());
      return name === "page" ? [{ method: "GET", path: routePath(folders), handler: "default" }] : [];
    }
    if (router !== "pages" || /^_|\.(test|spec|d)$/.test(name) || !exported().includes("default")) return [];
    const path = routePath(name === "index" ? folders : folders + name);
    return [{ method: folders.startsWith("api/") ? "ANY" : "GET", path, handler: "default" }];
  },
};
