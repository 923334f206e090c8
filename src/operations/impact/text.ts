// The answer as plain text, as a pull request comment, and as a script of test commands.
import { groupBy } from "../../graph/collections.ts";
import { clip, counted, DEFAULT_BUDGET, fitting, number, tokensOf } from "../shared/format.ts";
import { versionLines } from "../shared/versions-text.ts";
import type { Change } from "./changes.ts";
import type { AffectedNode, ImpactResult, ListedNode } from "./result.ts";
import { MARKDOWN, PLAIN, type Style } from "./style.ts";

const ORDER = ["removed", "drifted", "modified", "moved", "added", "cosmetic"];
/** GitHub takes comments of up to 65,536 characters. */
const MAX_COMMENT_TOKENS = 15_000;
const DAY_MS = 86_400_000;

interface Section {
  title: string;
  /** The lines under each heading. Those under "" stand directly below the title. */
  groups: Map<string, string[]>;
  /** Its claim on the budget, beside the others'. */
  weight: number;
}

export function impactText(result: ImpactResult, options: { budget?: number; markdown?: boolean } = {}): string {
  const { changed, notAnalysed } = result;
  if (changed.length + notAnalysed.length === 0) return "No file has changed.";
  const style = options.markdown ? MARKDOWN : PLAIN;
  const notes = notesOn(result, style).join("\n");
  const budget = Math.min(options.budget ?? DEFAULT_BUDGET, options.markdown ? MAX_COMMENT_TOKENS : Infinity);
  const { changes, routes, api, untested, docs, resources, unread, affected, tests, possibleTests } = sectionsOf(
    result,
    style,
  );
  const sections = options.markdown
    ? [routes, api, untested, docs, unread, affected, resources, changes, tests, possibleTests]
    : [changes, unread, routes, affected, resources, docs, untested, tests, possibleTests];
  return [...within(sections, budget - tokensOf(notes), style), "", notes].join("\n").trim();
}

type SectionName =
  "changes" | "routes" | "api" | "untested" | "docs" | "resources" | "unread" | "affected" | "tests" | "possibleTests";

function sectionsOf(result: ImpactResult, style: Style): Record<SectionName, Section> {
  const { code, text } = style;
  const section = <T>(
    title: string,
    weight: number,
    items: T[],
    line: (item: T) => string,
    group = (_: T): string => "",
  ): Section => ({
    title: `${title} (${number(items.length)})`,
    groups: new Map([...groupBy(items, group)].map(([name, some]) => [name, some.map(line)])),
    weight,
  });
  const testSection = (title: string, tests: (AffectedNode | ListedNode)[]): Section => {
    const files = [...groupBy(tests, (test) => test.path ?? test.id).values()];
    const reasonOf = ([first]: typeof tests): string => (first && "reason" in first ? first.reason : "");
    const listed = section(title, 2, files, (some) => testFileText(style, some), reasonOf);
    return { ...listed, title: `${title} (${number(tests.length)} in ${counted(files.length, "file")})` };
  };
  const rank = ({ change, kind }: Change): number => 2 * ORDER.indexOf(change) + Number(kind === "resource");
  const changes = result.changed.toSorted((a, b) => rank(a) - rank(b));
  const changeText = ({ id, from }: Change): string => (from ? `${code(id)} from ${code(from)}` : code(id));
  const chain = (node: AffectedNode): string => chainText(style, node);
  const reasoned = ({ id, reason }: ListedNode): string => `${code(id)} ${text(reason)}`;
  const isDoc = ({ reason }: ListedNode): boolean => reason.startsWith("names ");
  const apiChange = ({ change }: Change): string =>
    change === "modified" || change === "drifted" ? "another signature or visibility" : change;
  const routes = [
    ...changes.filter(({ kind }) => kind === "route").map(({ id, change }) => `${code(id)} ${change}`),
    ...result.routes.filter((route) => route.chain.length > 1).map(chain),
  ];
  return {
    changes: section("Changed", 3, changes, changeText, ({ change }) => change),
    routes: section("Routes", 2, routes, (line) => line),
    api: section(
      "Public API",
      2,
      changes.filter(({ api }) => api),
      changeText,
      apiChange,
    ),
    untested: section("Changed code that no test reaches", 1.5, result.untested, code),
    docs: section("Docs that name what changed", 1, result.resources.filter(isDoc), reasoned),
    resources: section(
      "Affected resources",
      1,
      result.resources.filter((each) => !isDoc(each) && each.reason !== "changed"),
      reasoned,
    ),
    unread: section(
      "Not analysed",
      1.5,
      result.notAnalysed,
      ({ path }) => code(path),
      ({ reason }) => reason,
    ),
    affected: section("Affected", 3, result.affected, chain, ({ area }) => area || "No area"),
    tests: testSection("Tests that depend on the change", result.tests),
    possibleTests: testSection("Other tests that may run it", result.possibleTests),
  };
}

/** What a short section leaves of its share goes to the longer ones. */
function within(sections: Section[], budget: number, style: Style): string[] {
  const present = sections.filter(({ groups }) => groups.size > 0);
  const needs = new Map(
    present.map((section) => [section, [...section.groups.values()].flat().length / section.weight]),
  );
  const shown = new Map<Section, string[]>();
  let [left, weights] = [budget, present.reduce((sum, { weight }) => sum + weight, 0)];
  for (const section of present.toSorted((a, b) => (needs.get(a) ?? 0) - (needs.get(b) ?? 0))) {
    const lines = sectionLines(section, (left * section.weight) / weights, style);
    shown.set(section, lines);
    left -= tokensOf(lines.join("\n"));
    weights -= section.weight;
  }
  return present.flatMap((section) => shown.get(section) ?? []);
}

/** As many groups as can show a line each, and then a like share for each of them. */
function sectionLines({ title, groups }: Section, budget: number, style: Style): string[] {
  const least = [...groups].map(
    ([name, lines]) => `${style.group(`${clip(name, 300)} (100 of 1,000 shown)`)}\n${style.item(lines[0] ?? "", true)}`,
  );
  const kept = [...groups].slice(0, fitting(least, budget - 20).length);
  let spare = budget - 20 - tokensOf(least.slice(0, kept.length).join("\n"));
  const lines = kept.flatMap(([name, all], index) => {
    const items = all.slice(0, Math.max(1, budget)).map((line) => style.item(line, name !== ""));
    const shown = fitting(items, tokensOf(items[0] ?? "") + spare / (kept.length - index));
    spare -= tokensOf(shown.slice(1).join("\n"));
    const count =
      shown.length < all.length ? `${number(shown.length)} of ${number(all.length)} shown` : number(all.length);
    if (name) return [style.group(`${clip(name, 300)} (${count})`), ...shown];
    return shown.length < all.length ? [...shown, style.item(count, false)] : shown;
  });
  const hidden = [...groups.values()].slice(kept.length).flat().length;
  return [style.heading(title), ...lines, ...(hidden > 0 ? [style.item(`and ${number(hidden)} more`, false)] : [])];
}

function testFileText({ code }: Style, tests: (AffectedNode | ListedNode)[]): string {
  const names = tests.some(({ kind }) => kind === "file") ? [] : tests.map(({ id }) => id.slice(id.indexOf(":") + 1));
  const more = names.length > 2 ? ` and ${number(names.length - 2)} more` : "";
  return `${code(tests[0]?.path ?? "")}${names.length > 0 ? `: ${names.slice(0, 2).map(code).join(", ")}${more}` : ""}`;
}

function chainText({ code }: Style, { id, chain }: AffectedNode): string {
  const steps = chain
    .slice(0, -1)
    .reverse()
    .map((step) => code(step.slice(step.indexOf(":") + 1)));
  return [code(id), ...(steps.length > 4 ? [...steps.slice(0, 2), "…", ...steps.slice(-1)] : steps)].join(" → ");
}

function notesOn(result: ImpactResult, { code, text }: Style): string[] {
  const { changed, notAnalysed, tests, possibleTests, possible } = result;
  if (notAnalysed.length === 0 && changed.every(({ change }) => change === "cosmetic")) {
    return ["Only comments and formatting changed, which affects nothing."];
  }
  const verdict =
    possibleTests.length === 0
      ? tests.length > 0
        ? "That list of tests is safe to rely on: no other test was found that may run the change."
        : "No test was found that may run the change."
      : tests.length > 0
        ? "Only both lists of tests together are safe to rely on. The first is the quick check."
        : "No test is proved to depend on the change. The list of tests that may run it is the one to rely on.";
  const unresolved =
    possible[0] &&
    `What is affected is a lower bound: a changed name is also used where the target could not be resolved, as in ${code(possible[0].from)}.`;
  return [verdict, ...(unresolved ? [unresolved] : []), ...versionLines(result).map(text), ...caveats(result)];
}

function caveats({ observed, absentFiles }: ImpactResult): string[] {
  const notes = absentFiles
    ? [`The sparse checkout leaves out ${counted(absentFiles, "file")}. Code and tests there are in no list.`]
    : [];
  if (!observed) return notes;
  const days = Math.floor((Date.now() - Date.parse(observed.time)) / DAY_MS);
  const age = days < 1 ? "less than a day" : counted(days, "day");
  const commit = observed.commit ? `, from commit ${observed.commit.slice(0, 12)},` : "";
  return [...notes, `Coverage that is ${age} old${commit} rules out ${counted(observed.ruledOut, "test")}.`];
}

/** A script for a POSIX shell, to run from the root: one command a line, and comments for all that is no command. */
export function commandsText(result: ImpactResult): string {
  const { commands, withoutCommand, notAnalysed } = result;
  const comments = [
    ...notAnalysed.map(({ path, reason }) => `Not analysed: ${path} (${reason})`),
    ...withoutCommand.map((path) => `No known runner takes the tests in ${path}. Run them yourself.`),
    ...caveats(result),
    ...(commands.length + withoutCommand.length === 0 ? ["No test was found that may run the change."] : []),
  ];
  const lines = commands.map(({ cwd, argv }) => {
    const command = argv.map(quoted).join(" ");
    // With "./", the folder is neither an option nor sought along CDPATH.
    return cwd === "." ? command : `(cd ${quoted(`./${cwd}`)} && ${command})`;
  });
  return [...comments.map((comment) => `# ${comment.replaceAll("\n", " ")}`), ...lines].join("\n");
}

function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
