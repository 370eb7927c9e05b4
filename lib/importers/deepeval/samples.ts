import { sum } from 'd3-array';
import { COST, LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, Part, Sample, Turn } from '@/lib/domain/records';
import { asArray, asNumber, asObject, asScore, asText, isObject, objectsIn } from '../parsing/json';
import { oneLine, tagsOf } from '../recording/names';
import { contentText } from '../recording/parts';
import { questionKey } from '../recording/settings';
import { replyOf } from '../recording/turns';
import { type Grading, JUDGE_COST, type Measured, SUCCESS } from './grading';

const SPAN_LISTS = ['agentSpans', 'toolSpans', 'retrieverSpans', 'llmSpans', 'baseSpans'];

const resultsOf = (holder: JsonObject) => objectsIn(holder.metricsData ?? holder.metricsMetadata);

/** What the application retrieved and called before it answered. */
function stepsOf({ retrievalContext, toolsCalled }: JsonObject): Turn[] {
  const passages = asArray(retrievalContext).map(
    (passage): Part => ({ type: 'tool_result', name: 'retrieved context', text: contentText(passage) }),
  );
  const calls = asArray(toolsCalled).flatMap((given): Turn[] => {
    // A tool was once only a name.
    const tool = isObject(given) ? given : { name: given };
    const name = asText(tool.name) ?? 'tool';
    const call: Part = { type: 'tool_call', name, arguments: tool.inputParameters ?? tool.input_parameters ?? {} };
    const result: Part = { type: 'tool_result', name, text: contentText(tool.output) };
    return [{ role: 'assistant', content: [call] }, ...(result.text ? [{ role: 'tool', content: [result] }] : [])];
  });
  return passages.length > 0 ? [{ role: 'tool', content: passages }, ...calls] : calls;
}

const said = (role: string, text: Json | undefined): Turn[] =>
  text === undefined || text === null ? [] : [{ role, content: contentText(text) }];

const answerOf = (exchange: JsonObject) => [
  ...stepsOf(exchange),
  ...said('assistant', exchange.actualOutput ?? exchange.multimodalActualOutput),
];

/** Before version 3 a conversation was a list of test cases, each with an input and its answer. */
function conversationOf(exchanges: JsonObject[]): Turn[] {
  return exchanges.flatMap((one) =>
    typeof one.role === 'string'
      ? [...stepsOf(one), ...said(one.role, one.content)]
      : [...said('user', one.input), ...answerOf(one)],
  );
}

function usageOf(testCase: JsonObject): Sample['scores'] {
  const calls = objectsIn(asObject(testCase.trace).llmSpans);
  const tokens = (key: string) => sum(calls, (call) => asNumber(call[key])) || null;
  const seconds = asNumber(testCase.completionTime ?? testCase.latency);
  const stated = {
    [COST]: asNumber(testCase.tokenCost ?? testCase.cost),
    [LATENCY]: seconds === null ? null : seconds * 1000,
    [TOKENS_IN]: tokens('inputTokenCount'),
    [TOKENS_OUT]: tokens('outputTokenCount'),
    // It is 0 for a judge whose price deepeval does not know.
    [JUDGE_COST.id]: asNumber(testCase.evaluationCost) || null,
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== null));
}

/** `graded` is equal for test cases that were graded alike. The caller makes the item's name unique. */
export function sampleOf(testCase: JsonObject, grading: Grading): { sample: Sample; graded: string } {
  const exchanges = objectsIn(testCase.turns ?? testCase.testCases ?? testCase.messages);
  const turns = exchanges.length > 0 ? conversationOf(exchanges) : answerOf(testCase);
  const asked = turns.flatMap(({ role, content }) => (role === 'user' ? [content as Json] : []));
  // A simulated user words a scenario anew in each run.
  const input = testCase.input ?? testCase.multimodalInput ?? testCase.scenario;
  const tools = asArray(testCase.expectedTools);
  const expected = testCase.expectedOutput ?? testCase.expectedOutcome ?? (tools.length > 0 ? tools : undefined);
  const labels = asArray(testCase.tags).join(', ');
  const sample: Sample = {
    item: oneLine(asText(testCase.name) ?? '') || 'test_case',
    question: questionKey([input ?? asked, expected ?? null, testCase.userDescription ?? null]),
    input: input ?? asked[0],
    expected,
    ...replyOf(input === undefined && turns[0]?.role === 'user' ? turns.slice(1) : turns),
    scores: { [SUCCESS.id]: asScore(testCase.success), ...usageOf(testCase) },
    tags: tagsOf({ ...asObject(testCase.metadata ?? testCase.additionalMetadata), ...(labels && { tags: labels }) }),
  };
  const spans = SPAN_LISTS.flatMap((list) => objectsIn(asObject(testCase.trace)[list]));
  const results = [
    ...[testCase, ...exchanges].flatMap(resultsOf).map((result): Measured => [result, null]),
    ...spans.flatMap((span) =>
      resultsOf(span).map((result): Measured => [result, oneLine(asText(span.name) ?? '') || 'span']),
    ),
  ];
  return { sample, graded: grading.score(sample, results) };
}
