import { describe, expect, test } from 'vitest';
import { combineContrasts, contrast, testContrast, testMargin } from '@/lib/stats/contrast';
import { testDifference } from '@/lib/stats/difference';
import { clusteredEstimate, combineEstimates, intervalOf, shareEstimate, statedEstimate } from '@/lib/stats/estimate';
import { holm } from '@/lib/stats/holm';
import { testNoWorse } from '@/lib/stats/no-worse';
import { pair } from '@/lib/stats/pairs';
import { percentile, summarise } from '@/lib/stats/summary';
import evidence from './evidence.json';
import vectors from './vectors.json';

function expectClose(actual, expected, tolerance = 1e-9) {
  if (expected === null) return expect(actual).toBeNull();
  expect([actual].flat()).toHaveLength([expected].flat().length);
  for (const [index, wanted] of [expected].flat().entries()) {
    expect(Math.abs([actual].flat()[index] - wanted)).toBeLessThanOrEqual(tolerance * Math.abs(wanted));
  }
}

function expectPaired(leader, arm, reference, intervalTolerance) {
  for (const scale of [1, 100]) {
    const pairs = pair({ values: leader, scale }, { values: arm, scale });
    const { difference, ci, p } = testDifference(pairs);
    expectClose(difference, reference.difference * scale);
    expectClose(p, reference.p);
    expectClose(
      ci.map((end) => end / scale),
      reference.ci,
      intervalTolerance,
    );
    expectClose(testNoWorse(pairs, 'higher', reference.margin * scale).p, reference.p_noninferior);
  }
}

describe(`reference values from ${vectors.source}`, () => {
  test.each(vectors.wilson)('Wilson interval of $successes/$n', ({ successes, n, ci }) => {
    expectClose(summarise(new Float64Array(n).fill(1, 0, successes)).ci, ci);
  });

  test.each(vectors.summary)('mean $mean, its interval and percentiles', ({ values, mean, ci, p50, p95 }) => {
    const scores = Float64Array.from([Number.NaN, ...values]);
    const summary = summarise(scores);
    expect(summary.n).toBe(values.length);
    expectClose([summary.mean, ...summary.ci], [mean, ...ci]);
    expectClose([percentile(scores, 0.5), percentile(scores, 0.95)], [p50, p95]);
  });

  test.each(vectors.paired_binary)('$wins wins and $losses losses in $n', (reference) => {
    const { wins, losses, n } = reference;
    const leader = new Float64Array(n).fill(1, wins, wins + losses);
    expectPaired(leader, new Float64Array(n).fill(1, 0, wins), reference, 1e-7);
  });

  test.each(vectors.paired_continuous)('paired difference of $difference', (reference) => {
    expectPaired(Float64Array.from(reference.leader), Float64Array.from(reference.arm), reference, 1e-9);
  });

  test.each(vectors.holm)("Holm's correction of $p", ({ p, adjusted }) => expectClose(holm(p), adjusted));
});

describe(`reference values from ${evidence.source}`, () => {
  test.each(evidence.unpaired_rates)('$a of $n_a against $b of $n_b', ({ a, n_a, b, n_b, margin, ...reference }) => {
    for (const unit of [1, 100]) {
      const sides = [shareEstimate((a / n_a) * unit, n_a, unit), shareEstimate((b / n_b) * unit, n_b, unit)];
      const unpaired = contrast(sides[0], sides[1], null);
      const { difference, p, ci } = testContrast(unpaired);
      expectClose([difference / unit, p], [reference.difference, reference.p], 1e-7);
      expectClose([ci[0] / unit, ci[1] / unit], reference.ci, 1e-7);
      expectClose(testMargin(unpaired, 'higher', margin * unit).p, reference.p_noninferior, 1e-7);
      expectClose(
        testMargin(contrast(sides[1], sides[0], null), 'lower', margin * unit).p,
        reference.p_noninferior,
        1e-7,
      );
    }
  });

  test.each(evidence.clustered)('a clustered mean of $mean', ({ mean, se, ci, p, ...reference }) => {
    const values = Float64Array.from(reference.values);
    const clusters = Uint32Array.from(reference.clusters, (cluster) => cluster + 1);
    const estimate = clusteredEstimate(values, clusters, 1);
    expectClose([estimate.value, estimate.se, ...intervalOf(estimate)], [mean, se, ...ci]);
    const pairs = pair({ values: values.map(() => 0), scale: 1 }, { values, scale: 1, clusters });
    const tested = testContrast(contrast(null, null, pairs));
    expectClose([tested.p, ...tested.ci], [p, ...ci]);
  });

  test.each(evidence.suite)('a weighted mean of $mean', ({ values, standard_errors, weights, mean, se, ci }) => {
    const parts = values.map((value, at) => ({
      weight: weights[at],
      estimate: statedEstimate(value, standard_errors[at], null),
    }));
    const estimate = combineEstimates(parts);
    expectClose([estimate.value, estimate.se, ...intervalOf(estimate)], [mean, se, ...ci]);
    const fromZero = parts.map(({ weight, estimate }) => ({
      weight,
      contrast: contrast(statedEstimate(0, 0, null), estimate, null),
    }));
    expectClose(testContrast(combineContrasts(fromZero)).ci, ci);
  });
});
