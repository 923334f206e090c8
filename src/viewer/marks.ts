import type { Context } from "../indexer/context.ts";
import type { Mark, Marks } from "./protocol.ts";

const HITS = 30;
const LOCATED = 10;
/** Text that is longer than this, or has several lines, is taken for an issue. */
const QUESTION_LENGTH = 200;

export async function searchMarks(context: Context, text: string): Promise<Marks> {
  if (text.length > QUESTION_LENGTH || text.trim().includes("\n")) {
    const found = await (await import("../operations/locate/locate.ts")).locate(context, text, { limit: LOCATED });
    const mark = ({ id, reason }: { id: string; reason: string }): Mark => ({ id, note: reason });
    return {
      groups: [
        { title: "Likely functions", tone: "hit", marks: found.functions.map(mark) },
        { title: "Likely files", tone: "hit", marks: found.files.map(mark) },
      ],
      note: "Read as an issue: the code that is most likely to need a change, best first.",
    };
  }
  const { results, total } = await (await import("../operations/search/search.ts")).search(context, text, {
    limit: HITS,
  });
  const marks = results.map(({ id, features, snippets }) => ({ id, note: snippets?.[0]?.text ?? features.join("; ") }));
  const note = total > marks.length ? `The best ${marks.length} of ${total.toLocaleString("en")} matches.` : undefined;
  return { groups: [{ title: "Matches", tone: "hit", marks }], note };
}

/** The caller holds the write transaction. */
export async function impactMarks(context: Context): Promise<Marks> {
  const { changed, affected, tests, lowerBound } = await (await import("../operations/impact/impact.ts")).impact(
    context,
  );
  const reached = ({ id, chain }: { id: string; chain: string[] }): Mark => ({
    id,
    note: chain.length > 1 ? `through ${chain.at(-2)}` : undefined,
  });
  return {
    groups: [
      { title: "Changed", tone: "alert", marks: changed.map(({ id, change }) => ({ id, note: change })) },
      { title: "Affected", tone: "doubt", marks: affected.map(reached) },
      { title: "Tests to run", tone: "test", marks: tests.map(reached) },
    ],
    note: lowerBound ? "Some uses could not be resolved, so more may be affected." : undefined,
  };
}

export async function unreachedMarks(context: Context): Promise<Marks> {
  const { unreached, uncertain, testOnly, notes, problems } = await (
    await import("../operations/reach/reach.ts")
  ).reach(context);
  const marks = (ids: string[]): Mark[] => ids.map((id) => ({ id }));
  return {
    groups: [
      { title: "Unreached", tone: "alert", marks: marks(unreached) },
      { title: "Reached only by tests", tone: "test", marks: marks(testOnly) },
      { title: "Uncertain: its name may be used", tone: "doubt", marks: marks(uncertain) },
    ],
    note: [...notes, ...problems.map(({ message }) => message)].join(" ") || undefined,
  };
}
