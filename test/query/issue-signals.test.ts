import { expect, test } from "vitest";
import { Session } from "../../src/indexer/session.ts";
import { Corpus } from "../../src/ranking/corpus.ts";
import { gatherEvidence } from "../../src/ranking/evidence.ts";
import { readIssue } from "../../src/ranking/issue.ts";
import { measureIssue } from "../../src/ranking/rank-issue.ts";
import { secondSignals } from "../../src/ranking/second-pass.ts";
import secondWeights from "../../src/ranking/second-weights.json" with { type: "json" };
import weights from "../../src/ranking/weights.json" with { type: "json" };
import { project } from "../repo.ts";

const REPORTS = {
  "app/reports.py": `def export_report(rows):
    count_rows(rows)
    return Writer().write(rows)


def count_rows(rows):
    return len(rows)


def archive(margin):
    """Moves the margin, as in archive(page_width)."""
    return margin


class Writer:
    def write(self, rows):
        return rows


class PageWriter(Writer):
    def write(self, rows):
        return trim_margin(rows, 80)


def trim_margin(rows, page_width):
    for row in rows:
        if len(row) > page_width:
            row.pop()
    return rows


def draw_margin(pageWidth):
    return pageWidth
`,
};

/** For each signal, its value by a candidate's local ID. */
async function signalsFor(text: string): Promise<Record<string, Record<string, number>>> {
  const { root } = await project(REPORTS);
  const session = new Session(root, { progress: () => undefined, warn: () => undefined });
  const measured = await session.run((context) => {
    const corpus = new Corpus(context);
    const { candidates, signals } = measureIssue(corpus, gatherEvidence(corpus, readIssue(text), "issue"));
    const byId = (values: number[]) =>
      Object.fromEntries(candidates.map((document, index) => [corpus.node(document).localId, values[index]]));
    return Object.fromEntries(Object.entries(signals).map(([name, values]) => [name, byId(values)]));
  });
  await session.close();
  return measured;
}

test("the walk goes through an override to what lies calls below a named function", async () => {
  const below = (await signalsFor("`export_report` loses the margin"))["edge.belowNamed"];
  expect(below.trim_margin).toBeGreaterThan(0);
  expect(below.draw_margin).toBe(0);
});

test("a name counts where the code spells it so, and not in a doc or in another case", async () => {
  const { speltInProse, speltInCode } = await signalsFor("The margin is lost\nIt depends on `page_width`.");
  expect(speltInProse.trim_margin).toBeGreaterThan(0);
  expect([speltInProse.draw_margin, speltInProse.archive, speltInCode.trim_margin]).toEqual([0, 0, 0]);
});

test("branches are counted", async () => {
  const { branches } = await signalsFor("The margin is lost");
  expect([branches.trim_margin, branches.draw_margin]).toEqual([Math.log1p(2) / 3, 0]);
});

test("the second pass gives a candidate the shares of its file, its class and its users, but not its own", () => {
  const scores = [0.64, 0.16, 0.16, 0.04].map(Math.log);
  const signals = secondSignals(scores, {
    files: [1, 1, 1, 9],
    groups: [2, 2, 5, 10],
    uses: (index) => (index === 0 ? [3] : []),
  });
  const shares = (name: string) => signals[name].map((value) => Number(((value / 2) ** 2).toFixed(2)));
  expect(shares("restOfFile")).toEqual([0.32, 0.8, 0.8, 0]);
  expect(shares("restOfClass")).toEqual([0.16, 0.64, 0, 0]);
  expect(shares("edge.usedByBest")).toEqual([0, 0, 0, 0.64]);
  expect(Object.keys(signals)).toEqual(Object.keys(secondWeights));
});

test("every weight has its signal", async () => {
  expect(Object.keys(await signalsFor("margin"))).toEqual(expect.arrayContaining(Object.keys(weights)));
});
