// What names usually mean, in any language, for code that has a name or a path and no language at hand.
import { fromEach } from "./registry.ts";

const FOLDER_MODULES = new Set(fromEach(({ naming }) => naming.folderModule));

function anyOf(patterns: RegExp[]): (text: string) => boolean {
  const pattern = new RegExp(patterns.map(({ source }) => source).join("|"));
  return (text) => pattern.test(text);
}

/** Whether a file of this name, without its extension, stands for its folder. */
export const isFolderModule = (name: string): boolean => FOLDER_MODULES.has(name);

export const isHeader = anyOf(fromEach(({ naming }) => naming.headers));
export const isSpecialMember = anyOf(fromEach(({ naming }) => naming.specialMembers));
export const mayBeNamespace = anyOf(fromEach(({ naming }) => naming.namespaces));
