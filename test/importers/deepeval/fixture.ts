export function testCase(order, metrics, more = {}) {
  const metricsData = metrics.map((metric) => ({
    ...{ name: 'Faithfulness', threshold: 0.5, evaluationModel: 'owl', reason: 'It keeps to the context.' },
    success: metric.score !== null && metric.score >= (metric.threshold ?? 0.5),
    ...metric,
  }));
  return {
    ...{ name: `test_case_${order}`, input: `Question ${order}?`, actualOutput: `Answer ${order}.` },
    success: metricsData.every(({ success }) => success),
    ...{ metricsData, runDuration: 1.5 + order, order, ...more },
  };
}

export function testRun(testCases, more = {}) {
  const testPassed = testCases.filter(({ success }) => success).length;
  const results = testCases.flatMap(({ metricsData }) => metricsData);
  const metricsScores = [...new Set(results.map(({ name }) => name))].map((metric) => ({
    metric,
    scores: results.filter(({ name, score }) => name === metric && score !== null).map(({ score }) => score),
  }));
  return {
    ...{ testCases, conversationalTestCases: [], metricsScores, hyperparameters: { model: 'wren' } },
    ...{ testPassed, testFailed: testCases.length - testPassed, runDuration: 9.25, ...more },
  };
}
