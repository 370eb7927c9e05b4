import { hash } from 'node:crypto';
import { Problem } from '@/lib/domain/errors';
import type { Json, JsonObject, ReportedValue, Sample } from '@/lib/domain/records';
import { stampIn, stampTime } from '../finding/layout';
import { baseName } from '../finding/tree';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asText, compact, isObject } from '../parsing/json';
import { type JsonCollection, openJson } from '../parsing/json-stream';
import { selectionOf } from '../recording/agents';
import { Batches } from '../recording/batches';
import { oneLine, statedStep } from '../recording/names';
import { listing } from '../recording/notes';
import { notNamedBy } from '../recording/sections';
import { answerSettings, fingerprint } from '../recording/settings';
import { entryOf } from '../recording/tally';
import { Grading, SUCCESS } from './grading';
import { sampleOf } from './samples';

const LISTS = [['testCases'], ['conversationalTestCases'], ['metricsScores', '*', 'scores']];
/** The copy in the hidden folder wraps the run. */
const PATHS = [...LISTS, ...LISTS.map((list) => ['testRunData', ...list])];
const MODEL = /^(?:model|model[ _]name|llm)$/i;
const TASK = 'run';

/** Names are often places or shared. A question that is graded alike a second time is another attempt at its item. */
class Items {
  readonly byContent = new Map<string, { item: string; attempts: number }>();
  readonly questions = new Set<string>();
  private readonly namesakes = new Map<string, number>();

  place(sample: Sample, graded: string): void {
    this.questions.add(sample.question!);
    const known = entryOf(this.byContent, hash('md5', sample.question + graded, 'base64'), () => {
      const count = (this.namesakes.get(sample.item) ?? 0) + 1;
      this.namesakes.set(sample.item, count);
      return { item: count === 1 ? sample.item : `${sample.item} (#${count})`, attempts: 0 };
    });
    sample.item = known.item;
    sample.repeat = known.attempts++;
  }
}

async function statedMeans(run: JsonObject, lists: JsonCollection[], grading: Grading): Promise<ReportedValue[]> {
  const reported: ReportedValue[] = [];
  for (const list of lists) {
    const { metric: name } = asObject(asArray(run.metricsScores)[Number(list.path.at(-2))]);
    const metric = grading.idOfWhole(asText(name) ?? '');
    let [total, count] = [0, 0];
    for await (const entries of list.entries()) {
      for (const { value } of entries) total += asNumber(value) ?? 0;
      count += entries.length;
    }
    if (metric && count > 0) reported.push({ metric, value: total / count });
  }
  return reported;
}

/** The application, as far as the run's hyperparameters and prompts tell. */
function setupOf(run: JsonObject) {
  const parameters = asObject(run.hyperparameters ?? run.configurations);
  const model = asText(run.model ?? Object.entries(parameters).find(([name]) => MODEL.test(name))?.[1]);
  const prompt = asArray(run.prompts).length > 0 ? run.prompts : run.userPromptTemplate;
  const { identifier } = run;
  return {
    system: model ?? asText(identifier),
    step: statedStep(parameters),
    snapshot: compact({ model, prompt, engine_args: parameters, identifier, test_file: run.testFile }),
    settings: answerSettings(
      compact({ ...notNamedBy(parameters, MODEL), prompts: prompt, identifier: model && identifier }),
    ),
  };
}

export async function* readTestRun(file: InputFile, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const { rest, collections } = await openJson(file, PATHS);
  const run = asObject(asObject(rest).testRunData ?? rest);
  const testFile = asText(run.testFile)?.split(/[/\\]/).at(-1);
  const dataset = oneLine(asText(run.datasetAlias) ?? options.dataset ?? testFile ?? '') || 'deepeval';
  const isScores = ({ path }: JsonCollection) => path.at(-1) === 'scores';
  const [grading, items, batches] = [new Grading(), new Items(), new Batches()];
  let outputs = '';
  for (const list of collections.filter((one) => !isScores(one))) {
    for await (const entries of list.entries()) {
      for (const { key, value } of entries) {
        if (!isObject(value))
          throw new Problem('invalid', `${file.name}: entry ${Number(key) + 1} of ${list.path.at(-1)} is no test case`);
        const { sample, graded } = sampleOf(value, grading);
        items.place(sample, graded);
        if (outputs.length < 10_000) outputs += `${value.runDuration} ${sample.output}`;
        yield* batches.add(TASK, dataset, sample, 2 ** 14);
      }
    }
  }
  yield* batches.release();
  const total = items.byContent.size;
  if (total === 0) throw new Problem('invalid', `${file.name}: the test run has no test cases`);

  const [passed, failed] = [asCount(run.testPassed), asCount(run.testFailed)];
  const reported = await statedMeans(run, collections.filter(isScores), grading);
  if (passed !== null && failed !== null && passed + failed > 0)
    reported.push({ metric: SUCCESS.id, value: passed / (passed + failed) });
  const terms = grading.terms();
  const checks = Object.entries(terms).map(
    ([name, ways]) => [name, ways.length === 1 ? ways[0]! : ways] as [string, Json],
  );
  // Which test case has which threshold decides passes too.
  const assigned = checks.some(([, ways]) => Array.isArray(ways))
    ? fingerprint([...items.byContent.keys()].sort())
    : null;
  const graded = compact({ metrics: Object.fromEntries(checks), metrics_by_test_case: assigned });
  // A test run has neither id nor time, but its durations are its own.
  const key = fingerprint([run.runDuration ?? null, outputs], 16);
  const { system, step, snapshot, settings } = setupOf(run);
  const broken = grading.broken();
  const notes = [
    broken.length > 0 &&
      `${listing(broken)}: some test cases have no score, because the metric failed. deepeval counts those test cases as failed, and so does this report.`,
    !system &&
      !options.system &&
      'The test run names no model, so it is a system of its own. Log a hyperparameter called "model", or import it with --system.',
  ];
  yield {
    type: 'task',
    task: TASK,
    identity: { sourceKey: `deepeval:${key}` },
    // The time is not in the record, so that the copies of a run are one report.
    fallbackTime: stampTime(stampIn(baseName(file)), options.tz) ?? undefined,
    record: {
      system: oneLine(system ?? options.system ?? '') || `unnamed app ${key.slice(0, 6)}`,
      framework: 'deepeval',
      status: 'completed',
      step,
      snapshot: { ...snapshot, ...graded },
      runs: [
        {
          ...{ dataset, total, planned: total, settings, reported },
          revision: selectionOf(items.questions, 'question'),
          test: answerSettings(compact({ ...Object.fromEntries(checks), metrics_by_test_case: assigned })),
          unstable_ids: true,
          primary_metric: SUCCESS.id,
        },
      ],
      metrics: grading.metrics(),
      judges: grading.judges(dataset),
      notes: notes.filter((note) => typeof note === 'string'),
    },
  };
}
