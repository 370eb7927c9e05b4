import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import type { JsonObject, Sample } from '@/lib/domain/records';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { asCount, asNumber, asObject, asText, compact } from '../parsing/json';
import { oneLine, statedStep } from '../recording/names';
import { fingerprint } from '../recording/settings';
import { parseTime } from '../recording/time';
import { Column, type Rubrics, SUCCESS } from './column';
import type { Eval } from './open';
import { providerSettings, standInOf } from './providers';
import { reportedOf } from './reported';
import { readSetups } from './setup';
import { Tests } from './tests';

const BATCH_SAMPLES = 1000;
const BATCHES_HELD = 8;

/** Each column of promptfoo's table becomes a task. */
export async function* readEval(source: Eval, file: InputFile, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const { document, summary } = source;
  const config = asObject(document.config);
  const dataset = oneLine(asText(config.description) ?? '') || (options.dataset ?? 'promptfoo');
  const tests = new Tests(asObject(asObject(config.defaultTest).vars));
  const columns = new Map<string, Column>();
  const rubrics: Rubrics = new Map();
  const sumsOf = (index: number) => asObject(asObject(source.prompts[index]).metrics);

  function indexIn(result: JsonObject, key: 'testIdx' | 'promptIdx'): number {
    const index = asCount(result[key]);
    if (index === null) throw new Problem('invalid', `${file.name}: a result has no ${key}`);
    return index;
  }

  const repeat = asCount(asObject(document.runtimeOptions).repeat ?? asObject(config.evaluateOptions).repeat);
  if (repeat !== 1 || source.mayRepeatTests) {
    for await (const results of source.results())
      for (const result of results) tests.add(indexIn(result, 'testIdx'), result);
    tests.joinRepeats((repeat ?? 1) > 1);
  }

  // A megabyte of results is only a few samples for each column, so several are gathered into one batch.
  const held = new Map<string, Sample[]>();
  function* release(): Generator<ImportEvent> {
    for (const [task, samples] of held) {
      // Results are written as they finish, which is only roughly the order of the tests.
      samples.sort((a, b) => Number(a.item) - Number(b.item));
      yield { type: 'samples', task, dataset, samples };
    }
    held.clear();
  }
  let batches = 0;
  for await (const results of source.results()) {
    for (const result of results) {
      const test = indexIn(result, 'testIdx');
      const index = indexIn(result, 'promptIdx');
      tests.add(test, result);
      const standIn = standInOf(asObject(result.testCase));
      const task = standIn
        ? `${index}:${fingerprint([standIn.id ?? null, providerSettings(standIn)], 12)}`
        : String(index);
      if (!columns.has(task)) columns.set(task, new Column(index, standIn, result, rubrics));
      if (!held.has(task)) held.set(task, []);
      const sample = columns.get(task)!.sample(result, tests.attempt(test), sumsOf(index));
      if (held.get(task)!.push(sample) === BATCH_SAMPLES) yield* release();
    }
    if (++batches % BATCHES_HELD === 0) yield* release();
  }
  yield* release();

  const withResults = groupBy([...columns.values()], (column) => column.index);
  for (const index of source.prompts.keys())
    if (!withResults.has(index)) columns.set(String(index), new Column(index, null, {}, rubrics));
  if (columns.size === 0) throw new Problem('invalid', `${file.name}: the eval has no results`);
  const { items, revision, grading, options: testOptions } = tests.summary();
  const total = Math.max(items, source.configuredTests);
  const started = parseTime(asObject(document.metadata).evaluationCreatedAt ?? summary.timestamp, options.tz);
  const duration = asNumber(asObject(summary.stats).durationMs);
  // JSON Lines name no eval. The first result stays the same while the file grows.
  const evalKey = asText(document.evalId) ?? started ?? fingerprint([...columns.values()][0]!.first, 16);

  for (const { task, column, system, snapshot, settings } of readSetups(source, columns, testOptions.settings)) {
    // promptfoo's sums cover every provider that answered in a column.
    const isShared = (withResults.get(column.index)?.length ?? 1) > 1;
    const { reported, derived, notes } = reportedOf(column, isShared ? {} : sumsOf(column.index), config);
    if (isShared) notes.push('Some tests name a provider of their own, so each provider has a report of its tests.');
    const planned = tests.routed && !source.cutShort ? column.items.size : items;
    yield {
      type: 'task',
      task,
      identity: { sourceKey: `promptfoo:${evalKey}:${isShared ? task : column.index}` },
      record: {
        system,
        framework: 'promptfoo',
        status: source.cutShort ? 'running' : 'completed',
        started_at: started,
        finished_at: started !== null && duration !== null ? started + Math.round(duration) : null,
        step: statedStep(config.metadata) ?? statedStep(config.tags),
        snapshot: { ...snapshot, ...compact({ grading: grading.shown, test_options: testOptions.shown }) },
        runs: [
          {
            dataset,
            revision,
            total,
            planned,
            limited: planned < total,
            settings,
            test: grading.settings,
            unstable_ids: true,
            primary_metric: SUCCESS.id,
            reported,
          },
        ],
        metrics: [...column.metrics(), ...derived],
        judges: column.judgeRecords(),
        notes: source.cutShort ? [...notes, 'The last result stops midway, so the eval had not ended.'] : notes,
      },
    };
  }
}
