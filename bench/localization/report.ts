import { groupBy } from "../../src/graph/collections.ts";
import type { Answer, Sample } from "./fit.ts";

const percent = (values: number[]): string =>
  ((100 * values.reduce((sum, value) => sum + value, 0)) / values.length).toFixed(1);

/** Acc@1, @5 and @10, then precision and recall of the first five. */
function columns(samples: Sample[], level: keyof Answer, answerOf: (sample: Sample) => Answer): string {
  const scored = samples.filter((sample) => sample[level].length > 0);
  if (scored.length === 0) return "– | –";
  const right = (sample: Sample, limit: number): number =>
    [...new Set(answerOf(sample)[level])].slice(0, limit).filter((id) => sample[level].includes(id)).length;
  const accuracy = [1, 5, 10].map((limit) => percent(scored.map((sample) => Number(right(sample, limit) > 0))));
  const precision = percent(scored.map((sample) => right(sample, 5) / 5));
  const recall = percent(scored.map((sample) => right(sample, 5) / sample[level].length));
  return `${accuracy.join(" / ")} | ${precision} / ${recall}`;
}

export const HEADER = `| Set | Cases | Method | File Acc@1 / 5 / 10 | P / R@5 | Function Acc@1 / 5 / 10 | P / R@5 |
|---|---|---|---|---|---|---|`;

/** One row of a Markdown table for each set, and one for the cases of any set whose fix changed several files. */
export function rows(samples: Sample[], method: string, answerOf: (sample: Sample) => Answer): string {
  const several = samples.filter(({ files }) => files.length > 1);
  return [...groupBy(samples, ({ set }) => set), ...groupBy(several, () => "several files")]
    .map(([set, cases]) => {
      const [files, functions] = [columns(cases, "files", answerOf), columns(cases, "functions", answerOf)];
      return `| ${set} | ${cases.length} | ${method} | ${files} | ${functions} |`;
    })
    .join("\n");
}
