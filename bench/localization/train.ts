// Fits a linear ranker: a softmax over each case's candidates should put its mass on what the fix changed.

export interface Example {
  /** One row of signals for each candidate. */
  rows: Float32Array;
  /** Each target is a set of candidates, any of which would be right. */
  targets: number[][];
}

const STEPS = 60;
const MEMORY = 8;

/** Signals by name as one row for each of `count` candidates. */
export function rowsOf(signals: Record<string, number[]>, names: string[], count: number): Float32Array {
  const rows = new Float32Array(count * names.length);
  for (const [column, name] of names.entries()) {
    for (const [row, value] of (signals[name] ?? []).entries()) rows[row * names.length + column] = value;
  }
  return rows;
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, index) => sum + value * b[index], 0);
}

function scoresOf(rows: Float32Array, weights: Float64Array): Float64Array {
  const width = weights.length;
  const scores = new Float64Array(rows.length / width);
  for (let row = 0; row < scores.length; row++) {
    let sum = 0;
    for (let column = 0; column < width; column++) sum += rows[row * width + column] * weights[column];
    scores[row] = sum;
  }
  return scores;
}

function lossOf(
  examples: Example[],
  weights: Float64Array,
  prior: Float64Array,
  decay: number,
): [loss: number, gradient: Float64Array] {
  const width = weights.length;
  const moved = weights.map((weight, index) => weight - prior[index]);
  const gradient = moved.map((distance) => decay * distance);
  let loss = (decay * dot(moved, moved)) / 2;
  for (const { rows, targets } of examples) {
    const scores = scoresOf(rows, weights);
    const most = Math.max(...scores);
    const mass = scores.map((score) => Math.exp(score - most) + 1e-30);
    const whole = mass.reduce((sum, value) => sum + value, 0);
    const slopes = mass.map((value) => (value * targets.length) / whole);
    for (const target of targets) {
      const right = target.reduce((sum, row) => sum + mass[row], 0);
      loss -= Math.log(right / whole);
      for (const row of target) slopes[row] -= mass[row] / right;
    }
    for (let row = 0; row < slopes.length; row++) {
      const slope = slopes[row];
      if (Math.abs(slope) < 1e-6) continue;
      for (let column = 0; column < width; column++) gradient[column] += slope * rows[row * width + column];
    }
  }
  return [loss, gradient];
}

/** The two-loop recursion of L-BFGS. */
function direction(gradient: Float64Array, history: [step: Float64Array, change: Float64Array][]): Float64Array {
  let result = gradient;
  const shares = history.map(([step, change]) => {
    const share = dot(step, result) / dot(step, change);
    result = result.map((value, index) => value - share * change[index]);
    return share;
  });
  const [step, change] = history[0] ?? [];
  const scale = step ? dot(step, change) / dot(change, change) : 1 / Math.sqrt(dot(gradient, gradient));
  result = result.map((value) => value * scale);
  for (let age = history.length - 1; age >= 0; age--) {
    const [step, change] = history[age];
    const share = shares[age] - dot(change, result) / dot(step, change);
    result = result.map((value, index) => value + share * step[index]);
  }
  return result;
}

/** `decay` draws the weights towards `prior`. */
export function train(examples: Example[], prior: Float64Array, decay: number): Float64Array {
  let weights = prior;
  let [loss, gradient] = lossOf(examples, weights, prior, decay);
  const history: [Float64Array, Float64Array][] = [];
  for (let round = 0; round < STEPS; round++) {
    const downhill = direction(gradient, history);
    for (let length = 1; ; length /= 3) {
      if (length < 1e-3) return weights;
      const next = weights.map((weight, index) => weight - length * downhill[index]);
      const [nextLoss, nextGradient] = lossOf(examples, next, prior, decay);
      if (nextLoss >= loss) continue;
      if (loss - nextLoss < 2e-5 * loss) return next;
      const step = next.map((value, index) => value - weights[index]);
      const change = nextGradient.map((value, index) => value - gradient[index]);
      if (dot(step, change) > 0 && history.unshift([step, change]) > MEMORY) history.pop();
      [weights, loss, gradient] = [next, nextLoss, nextGradient];
      break;
    }
  }
  return weights;
}
