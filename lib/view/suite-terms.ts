/** What defines a suite, as the parameters of its pages. */
export function suiteTerms({
  datasets = [],
  weights = {},
  metric,
}: {
  datasets?: string[];
  weights?: Record<string, number>;
  metric?: string;
}) {
  const weighted = Object.entries(weights).map(([name, weight]) => `${name}:${weight}`);
  return { datasets: datasets.join(','), weights: weighted.join(','), metric };
}
