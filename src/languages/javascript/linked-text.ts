// Releases and upgrades edit manifests all the time. No import rests on a version, so linking is not shown them.

const VERSION = /("\s*:\s*"(?:[\^~]|(?:npm|pnpm|yarn|bun)@)?)\d+\.\d+\.\d+(?:[-+][\w.+-]+)?"/g;
/** The key `packages` at the top level, and the lines that go on with it. */
const PACKAGES = /^["']?packages\b.*(?:[\r\n]+[ \t#\]-].*)*/m;
const ALIAS = /[\s[,]\*\w/;

export function linkedText(name: string, text: string): string {
  if (name === "package.json") return text.replace(VERSION, '$1*"');
  const packages = name === "pnpm-workspace.yaml" ? PACKAGES.exec(text)?.[0] : undefined;
  return packages && !ALIAS.test(packages) ? packages : text;
}
