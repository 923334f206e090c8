// What a project's pyproject.toml, setup.cfg or setup.py says about how it is distributed and started.

import type { Project } from "../../syntax/rules.ts";
import { hasMark } from "../entry-points.ts";
import { readData, stringsIn, valueAt } from "../manifests.ts";
import type { RootFile } from "../roots.ts";

export interface Distribution {
  /** The manifest describes a package, and does not only set up tools. */
  isDeclared: boolean;
  /** It says that the package is not to be published. */
  isPrivate: boolean;
  name?: string;
  /** Scripts and plugins, each as `package.module:object`. */
  entryPoints: string[];
}

const NOT_FOR_UPLOAD = "Private :: Do Not Upload";
const ENTRY_POINT = /(?:^|=\s*)([A-Za-z_][\w.]*:[A-Za-z_][\w.]*)/;

const entryPointsIn = (values: string[]): string[] => values.flatMap((value) => ENTRY_POINT.exec(value)?.[1] ?? []);

function fromPyproject(data: unknown): Distribution {
  const [tool, values] = [valueAt(data, "tool"), stringsIn(data)];
  const tables = [valueAt(data, "project"), valueAt(tool, "poetry"), valueAt(tool, "flit", "metadata")];
  const switches = [valueAt(tool, "poetry", "package-mode"), valueAt(tool, "uv", "package")];
  return {
    isDeclared: tables.some(Boolean),
    isPrivate: switches.includes(false) || values.includes(NOT_FOR_UPLOAD),
    name: stringsIn(tables.map((table) => valueAt(table, "name")))[0],
    entryPoints: entryPointsIn(values),
  };
}

/** Every value that matters here takes one line, so the sections need not be told apart. */
function fromSetupCfg(text: string): Distribution {
  const lines = text.split("\n").flatMap((line) => (/^\s*[#;]/.test(line) ? [] : [line.trim()]));
  return {
    isDeclared: lines.includes("[metadata]"),
    isPrivate: lines.some((line) => line.endsWith(NOT_FOR_UPLOAD)),
    name: lines.map((line) => /^name\s*=\s*(\S+)/.exec(line)?.[1]).find(Boolean),
    entryPoints: entryPointsIn(lines.filter((line) => line.includes("="))),
  };
}

function fromSetupPy(file: RootFile): Distribution {
  const { distribution, "entry point": entryPoints = [] } = file.hints.marks;
  return {
    isDeclared: Boolean(distribution),
    isPrivate: hasMark(file, "private"),
    name: distribution?.[0],
    entryPoints,
  };
}

/** By the path of the manifest. */
export function distributionsOf(files: RootFile[], project: Project): Map<string, Distribution> {
  const found = new Map<string, Distribution>();
  for (const path of project.named("pyproject.toml")) found.set(path, fromPyproject(readData(project, path)));
  for (const file of files) if (/(^|\/)setup\.py$/.test(file.path)) found.set(file.path, fromSetupPy(file));
  for (const path of project.named("setup.cfg")) found.set(path, fromSetupCfg(project.read(path) ?? ""));
  return found;
}
