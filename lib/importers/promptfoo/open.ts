import type { Json, JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asObject, asText, isObject } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { readJsonLines } from '../parsing/lines';

/** An eval in the shape of a version 3 export, whatever file it came from. */
export interface Eval {
  /** All but the results and the configured tests. Empty for JSON Lines. */
  document: JsonObject;
  summary: JsonObject;
  /** One for each column of promptfoo's table: a prompt on a provider. */
  prompts: Json[];
  configuredTests: number;
  /** A test has repeats of its own, or may have in a file that it is loaded from. */
  mayRepeatTests: boolean;
  /** Known once the results have been read. */
  cutShort: boolean;
  results(): AsyncIterable<JsonObject[]>;
}

/** An export wraps the summary in `results`. The Node API returns the summary alone. */
const PATHS = [
  ['results', 'results'],
  ['results', 'table', 'body'],
  ['table', 'body'],
  ['config', 'tests'],
];

const mayRepeat = (test: Json | undefined) => typeof test === 'string' || 'repeat' in asObject(asObject(test).options);

export async function openExport(file: InputFile, bare: boolean): Promise<Eval> {
  const { rest, collections } = await openJson(file, bare ? [['results'], ...PATHS] : PATHS);
  const document = asObject(rest);
  const summary = bare ? document : asObject(document.results);
  const entriesAt = (key: string) => collections.find((collection) => collection.path.at(-1) === key)?.entries() ?? [];
  const { defaultTest, scenarios, tests: testFile } = asObject(document.config);
  let configuredTests = 0;
  let mayRepeatTests = [defaultTest, testFile].some(mayRepeat) || asArray(scenarios).length > 0;
  for await (const tests of entriesAt('tests')) {
    configuredTests += tests.filter((test) => isObject(test.value)).length;
    mayRepeatTests ||= tests.some((test) => mayRepeat(test.value));
  }

  // Before version 3, only the table says which test and column a result belongs to.
  const tabled = isObject(summary.table) && !Array.isArray(summary.prompts);
  return {
    document,
    summary,
    prompts: asArray(tabled ? asObject(asObject(summary.table).head).prompts : summary.prompts),
    configuredTests,
    mayRepeatTests,
    cutShort: false,
    async *results() {
      for await (const entries of entriesAt(tabled ? 'body' : 'results')) {
        yield entries.flatMap(({ key, value }): JsonObject[] =>
          tabled ? resultsOfRow(asObject(value), Number(key)) : [asObject(value)],
        );
      }
    },
  };
}

export function openLines(file: InputFile): Eval {
  const opened: Eval = {
    document: {},
    summary: {},
    prompts: [],
    configuredTests: 0,
    mayRepeatTests: true,
    cutShort: false,
    async *results() {
      const onTornLine = () => {
        opened.cutShort = true;
      };
      for await (const lines of readJsonLines(file, { onTornLine })) yield lines.map((line) => asObject(line.value));
    },
  };
  return opened;
}

function resultsOfRow(row: JsonObject, testIdx: number): JsonObject[] {
  return asArray(row.outputs).flatMap((cell, promptIdx): JsonObject[] => {
    if (!isObject(cell)) return [];
    // A failed cell's text is the reason, a rule and the output. An errored cell's is the error alone.
    const text = asText(cell.text) ?? '';
    const rule = cell.pass ? -1 : text.indexOf('\n---\n');
    const errored = !cell.pass && !cell.gradingResult && rule === -1;
    const output = rule === -1 ? text : text.slice(rule + 5);
    const result = {
      ...cell,
      testIdx,
      promptIdx,
      success: cell.pass ?? null,
      error: errored ? text || 'No output' : null,
      prompt: { raw: cell.prompt ?? null },
      response: cell.response ?? (errored ? null : { output, tokenUsage: cell.tokenUsage ?? null }),
      testCase: row.test ?? { vars: row.vars ?? null, description: row.description ?? null },
    };
    return [result];
  });
}
