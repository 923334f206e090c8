// The skill that tells an agent which questions rpgraph answers better than grep, and which it does not.
import { lineEndOf } from "./format.ts";

const MARK =
  "<!-- Written by `rpgraph setup --skill`, which replaces this file. Delete this line to keep your edits. -->";
const SKILL = `---
name: rpgraph
description: Finds code in this repository through the rpgraph MCP tools. Use it before grep to learn who calls a function, what a change breaks, how a request flows from a URL or a page to the database, or where a bug or a behaviour lives when its name is unknown.
---

${MARK}

# Which tool answers which question

rpgraph reads the files on disk before each answer, so it is never out of date.

| Question | Call |
|---|---|
| Who calls this, and who calls those? | \`explore_rpg\` with \`direction: "dependents"\` and \`tests: false\`. It quotes each call and tells namesakes apart. Depth 6 goes through routes to the pages that request them |
| What runs for this request? | \`explore_rpg\` from a URL such as \`POST /users/7\`, or from a function, with \`direction: "dependencies"\` and depth 3. Calls come in source order, each with the branch around it, though not early returns. Read code only for what that leaves open |
| How does A get to B? | \`explore_rpg\` with \`target\`. It gives the chain, with the line of each step. Where a queue or an unresolved call breaks it, it gives the nearest chain and marks that step |
| Where is the code that does this? | \`search_node\` with \`feature_terms\`. The best hits come with their code and callers |
| Where is this name or text? | \`search_node\` with \`search_terms\`, and \`regex\` if need be. It gives every line, under the function that holds it |
| What must change for this report or traceback? | \`locate\` with the whole text |
| What does this function say? | \`fetch_node\` with its name, or with \`path:10-40\`. It takes several at once |
| What did my edits touch, and which tests should run? | \`impact\` |

# Reading the answers

- An ID that starts with a colon is in the file that was named last, and \`…/\` stands for that file's folder.
- A call is listed only if it is proved. Those that could not be resolved follow as \`possible\`: judge them by their lines.
- A list of lines is as complete as grep's, but for the files that it names as not searched. Do not repeat it with grep.
- When an answer calls itself weak, search for a word that the code itself would use.

Use grep for the names of matching files alone, for patterns that span lines, and for ignored files, lock files and translations.
`;

export function isOwnSkill(text: string): boolean {
  return text.includes(MARK);
}

export function withSkill(text: string): string {
  if (text !== "" && !isOwnSkill(text)) throw new Error("it holds a skill that setup did not write");
  return SKILL.replaceAll("\n", lineEndOf(text));
}
