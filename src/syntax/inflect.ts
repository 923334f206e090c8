// The English that frameworks put into names: a resource `categories` has the parameter `category`.

const IRREGULAR: Record<string, string> = { people: "person", children: "child", men: "man", women: "woman" };

export function singular(word: string): string {
  const irregular = Object.keys(IRREGULAR).find((each) => word === each || word.endsWith(`_${each}`));
  if (irregular) return word.slice(0, -irregular.length) + IRREGULAR[irregular];
  if (/(ss|us|is|news|series)$/.test(word)) return word;
  if (/(movie|cookie)s$/.test(word)) return word.slice(0, -1);
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh|status|alias)es$/, "$1")
    .replace(/(?<!s|statu|alia)s$/, "");
}

export function plural(word: string): string {
  if (/(ss|us|x|ch|sh)$/.test(word)) return `${word}es`;
  return word.endsWith("s") ? word : `${word.replace(/(?<![aeiou])y$/, "ie")}s`;
}

/** `user_notes` is `UserNotes`. */
export const camelize = (name: string): string =>
  name.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
