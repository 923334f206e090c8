export { LANGUAGE_NAMES, type LanguageName, languageFamily, languageOf } from "./registry.ts";
