/** Invented results of lighteval, HELM and Every Eval Ever, and a Parquet table. */
import { join } from 'node:path';
import { parquetWriteBuffer, type SchemaElement } from 'hyparquet-writer';
import type { Writer } from './frameworks';
import { type Answer, answersOf, appendJsonLines, numbered, writeFile, writeJson } from './write';

const MODEL = 'wren';
const CHARACTERS_PER_TOKEN = 4;

const leaf = (name: string, type: SchemaElement['type']): SchemaElement => ({
  ...{ name, type, repetition_type: 'OPTIONAL' },
  ...(type === 'BYTE_ARRAY' && { converted_type: 'UTF8' }),
});
const struct = (name: string, ...members: SchemaElement[][]): SchemaElement[] => [
  { name, repetition_type: 'OPTIONAL', num_children: members.length },
  ...members.flat(),
];
const list = (name: string, type: SchemaElement['type']): SchemaElement[] => [
  { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
  { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  leaf('element', type),
];
const DETAILS: SchemaElement[] = [
  { name: 'root', num_children: 3 },
  ...struct('doc', [leaf('id', 'BYTE_ARRAY')], [leaf('query', 'BYTE_ARRAY')], list('choices', 'BYTE_ARRAY'), [
    leaf('gold_index', 'INT32'),
  ]),
  ...struct('metric', [leaf('em', 'DOUBLE')]),
  ...struct(
    'model_response',
    list('text', 'BYTE_ARRAY'),
    list('input_tokens', 'INT32'),
    list('output_tokens', 'INT32'),
  ),
];

const tokensOf = (text: string) =>
  Array.from({ length: text.length / CHARACTERS_PER_TOKEN }, (_, at) => text.charCodeAt(at * CHARACTERS_PER_TOKEN));

function writeParquet(
  path: string,
  answers: Answer[],
  columns: Record<string, (answer: Answer) => unknown>,
  schema?: SchemaElement[],
) {
  const columnData = Object.entries(columns).map(([name, of]) => ({ name, data: answers.map(of) }));
  writeFile(path, new Uint8Array(parquetWriteBuffer({ columnData, schema, rowGroupSize: 1000 })));
}

export const writeParquetTable: Writer = (folder, parts, items) => {
  for (const system of numbered(MODEL, parts)) {
    writeParquet(join(folder, `${system}.parquet`), answersOf(items, system).answers, {
      ...{ system: () => system, dataset: () => 'quiz', item: ({ index }) => `q${index}` },
      ...{ input: ({ input }) => input, output: ({ output }) => output, correct: ({ correct }) => correct },
    });
  }
};

export const writeLighteval: Writer = (folder, parts, items) => {
  const stamp = '2026-03-01T09-30-00.000000';
  const tasks = numbered('quiz', parts).map((name) => `${name}|0`);
  const results = tasks.map((task) => {
    const { answers, accuracy } = answersOf(items, task);
    const columns: Parameters<typeof writeParquet>[2] = {
      doc: ({ index, input, expected }) => ({ id: String(index), query: input, choices: [expected], gold_index: 0 }),
      metric: ({ correct }) => ({ em: correct }),
      model_response: ({ input, output }) => ({
        text: [output],
        input_tokens: tokensOf(input),
        output_tokens: tokensOf(output),
      }),
    };
    writeParquet(join(folder, `details/${MODEL}/${stamp}/details_${task}_${stamp}.parquet`), answers, columns, DETAILS);
    return [task, { em: accuracy }];
  });
  writeJson(join(folder, `results/${MODEL}/results_${stamp}.json`), {
    config_general: { model_name: MODEL },
    results: Object.fromEntries(results),
    config_tasks: Object.fromEntries(tasks.map((task) => [task, { hf_repo: 'lab/quiz', evaluation_splits: ['test'] }])),
  });
};

/** A few of the counts that HELM writes for each instance. */
const HELM_COUNTS = ['num_references', 'num_train_trials', 'num_prompt_tokens', 'num_completion_tokens', 'batch_size'];

export const writeHelm: Writer = (parent, parts, items) => {
  const stat = (name: string, mean: number) => ({
    name: { name, split: 'test' },
    ...{ count: 1, sum: mean, sum_squared: mean ** 2, min: mean, max: mean, mean, variance: 0, stddev: 0 },
  });
  for (const subject of numbered('topic', parts)) {
    const folder = join(parent, 'runs/v1', subject);
    const { answers, accuracy } = answersOf(items, subject);
    const adapter_spec = { model: MODEL, method: 'generation' };
    writeJson(join(folder, 'run_spec.json'), {
      scenario_spec: { class_name: 'QuizScenario', args: { subject } },
      adapter_spec,
    });
    writeJson(join(folder, 'stats.json'), [stat('exact_match', accuracy), stat('num_instances', items)]);
    writeJson(
      join(folder, 'per_instance_stats.json'),
      answers.map(({ index, correct }) => ({
        ...{ instance_id: `id${index}`, train_trial_index: 0 },
        stats: [stat('exact_match', correct), ...HELM_COUNTS.map((name) => stat(name, 5))],
      })),
    );
    const request_states = answers.map(({ index, input, expected, output }) => ({
      instance: {
        id: `id${index}`,
        split: 'test',
        input: { text: input },
        references: [{ output: { text: expected }, tags: ['correct'] }],
      },
      ...{ train_trial_index: 0, request: { model: MODEL, prompt: `Q: ${input}\nA:` } },
      result: { success: true, completions: [{ text: output }] },
    }));
    writeJson(join(folder, 'scenario_state.json'), { adapter_spec, request_states });
  }
};

export const writeEveryEvalEver: Writer = (folder, parts, items) => {
  for (const evaluation_name of numbered('quiz', parts)) {
    const { answers, accuracy } = answersOf(items, evaluation_name);
    const ids = { schema_version: '0.3.0', evaluation_id: `${evaluation_name}/${MODEL}/1770000000` };
    writeJson(join(folder, `${evaluation_name}.json`), {
      ...{ ...ids, model_info: { id: MODEL } },
      evaluation_results: [
        { evaluation_name, metric_config: { metric_id: 'accuracy' }, score_details: { score: accuracy } },
      ],
    });
    appendJsonLines(join(folder, `${evaluation_name}_samples.jsonl`), answers, (answer) => ({
      ...{ ...ids, model_id: MODEL, evaluation_name, sample_id: String(answer.index), interaction_type: 'single_turn' },
      input: { raw: answer.input, formatted: `Q: ${answer.input}\nA:`, reference: [answer.expected] },
      output: { raw: [answer.output] },
      answer_attribution: [{ turn_idx: 0, source: 'output.raw', extracted_value: answer.expected, is_terminal: true }],
      evaluation: { score: answer.correct, is_correct: answer.correct === 1 },
      token_usage: { input_tokens: 50, output_tokens: answer.scores.tokens_out },
    }));
  }
};
