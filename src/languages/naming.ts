// What names usually mean, in any language, for code that has a name or a path and no language at hand.
import { fromEach } from "./registry.ts";

const FOLDER_MODULES = new Set(fromEach(({ naming }) => naming.folderModule));
const SOURCE_FOLDERS = new Set(fromEach(({ layout }) => layout.sourceFolder));

function anyOf(patterns: RegExp[]): (text: string) => boolean {
  const pattern = new RegExp(patterns.map(({ source }) => source).join("|"));
  return (text) => pattern.test(text);
}

/** Whether a file of this name, without its extension, stands for its folder. */
export const isFolderModule = (name: string): boolean => FOLDER_MODULES.has(name);

/** Whether a folder only says which language a source set is in, as the last of `src/main/java` does. */
export function isSourceFolder(name: string, parent: string): boolean {
  return SOURCE_FOLDERS.has(name) && /(^m|M)ain$|[tT]est$/.test(parent);
}

export const isHeader = anyOf(fromEach(({ naming }) => naming.headers));
export const isSpecialMember = anyOf(fromEach(({ naming }) => naming.specialMembers));
export const mayBeNamespace = anyOf(fromEach(({ naming }) => naming.namespaces));
