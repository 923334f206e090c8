// Runs `search`, `locate`, `impact` and `reach` for the page, and gives their results as marks to light on the map.
import { posix } from "node:path";
import { isRouteId, splitId } from "../graph/ids.ts";
import type { Context } from "../indexer/context.ts";
import { counted } from "../operations/shared/format.ts";
import type { Mark, Marks } from "./protocol.ts";

const HITS = 30;
const LOCATED = 10;
/** Text that is longer than this, or has several lines, is taken for an issue. */
const QUESTION_LENGTH = 200;

function sentences(...parts: (string | false | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(" ") || undefined;
}

/** An ID without its folders. */
function shortName(id: string): string {
  return isRouteId(id) ? id.slice("route:".length) : (splitId(id).localId ?? posix.basename(id));
}

export async function searchMarks(context: Context, text: string): Promise<Marks> {
  if (text.length > QUESTION_LENGTH || text.trim().includes("\n")) {
    const found = await (await import("../operations/locate/locate.ts")).locate(context, text, { limit: LOCATED });
    const mark = ({ id, reason }: { id: string; reason: string }): Mark => ({ id, note: reason });
    return {
      groups: [
        { title: "Likely functions", tone: "hit", marks: found.functions.map(mark) },
        { title: "Likely files", tone: "hit", marks: found.files.map(mark) },
        { title: "Files that are not source", tone: "hit", marks: found.resources.map(mark) },
      ],
      note: "Read as an issue: the code that is most likely to need a change, best first.",
    };
  }
  const { results, total, weak } = await (await import("../operations/search/search.ts")).search(context, text, {
    limit: HITS,
  });
  const marks = results.map(({ id, features, snippets }) => ({ id, note: snippets?.[0]?.text ?? features.join("; ") }));
  const note = sentences(
    weak && "No match stands out.",
    total > marks.length && `The best ${marks.length} of ${total.toLocaleString("en")} matches.`,
  );
  return { groups: [{ title: "Matches", tone: "hit", marks }], note };
}

/** The caller holds the write transaction. */
export async function impactMarks(context: Context): Promise<Marks> {
  const work = await (await import("../operations/impact/impact.ts")).impact(context);
  const { changed, affected, routes, resources, tests, possibleTests, notAnalysed, lowerBound } = work;
  const changedIds = new Set(changed.map(({ id }) => id));
  const listed = ({ id, reason }: { id: string; reason: string }): Mark => ({ id, note: reason });
  const reached = ({ id, chain }: { id: string; chain: string[] }): Mark => ({
    id,
    note: chain.length > 1 ? `through ${shortName(chain.at(-2) ?? "")}` : undefined,
  });
  return {
    groups: [
      { title: "Changed", tone: "alert", marks: changed.map(({ id, change }) => ({ id, note: change })) },
      { title: "Affected", tone: "doubt", marks: affected.map(reached) },
      { title: "Routes", tone: "doubt", marks: routes.map(reached) },
      {
        title: "Files that are not source",
        tone: "doubt",
        marks: resources.filter(({ id }) => !changedIds.has(id)).map(listed),
      },
      { title: "Tests to run", tone: "test", marks: tests.map(reached) },
      {
        title: "Other tests that may run it",
        about: "No chain of calls proves it. Run these too.",
        tone: "test",
        marks: possibleTests.map(listed),
      },
    ],
    note: sentences(
      lowerBound && "Some uses could not be resolved, so more may be affected.",
      notAnalysed.length > 0 &&
        `${counted(notAnalysed.length, "changed file")} could not be followed: see rpgraph impact.`,
    ),
  };
}

export async function unreachedMarks(context: Context): Promise<Marks> {
  const { unreached, uncertain, testOnly, notes, problems } = await (
    await import("../operations/reach/reach.ts")
  ).reach(context);
  const marks = (ids: string[]): Mark[] => ids.map((id) => ({ id }));
  return {
    groups: [
      {
        title: "Unreached",
        about:
          "No chain of uses leads here from an entry point, such as a main function, a route, a public export or a test. It may be dead code.",
        tone: "alert",
        marks: marks(unreached),
      },
      {
        title: "Reached only by tests",
        about: "Tests use it, and the product does not.",
        tone: "test",
        marks: marks(testOnly),
      },
      {
        title: "Uncertain",
        about: "No use is proved, but code that is reached mentions its name.",
        tone: "doubt",
        marks: marks(uncertain),
      },
    ],
    note: sentences(...notes, ...problems.map(({ message }) => message)),
  };
}
