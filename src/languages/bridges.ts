// The names under which code in one language finds code in another.
import { SHARED } from "../syntax/facts.ts";

export const tauriCommand = (name: string): string => `${SHARED}tauri.${name}`;

/** The namespace of what the repository's compiled Python modules export. */
export const PYTHON_EXTENSION: string = `${SHARED}python`;
