import { Problem } from '@/lib/domain/errors';
import type { JsonObject, Sample } from '@/lib/domain/records';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { asCount, asNumber, asObject, asText } from '../parsing/json';
import { oneLine } from '../recording/names';
import { fingerprint } from '../recording/settings';
import { parseTime } from '../recording/time';
import { Column, type Rubrics, SUCCESS } from './column';
import type { Eval } from './open';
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
  const tests = new Tests();
  const columns = new Map<number, Column>();
  const rubrics: Rubrics = new Map();

  function indexIn(result: JsonObject, key: 'testIdx' | 'promptIdx'): number {
    const index = asCount(result[key]);
    if (index === null) throw new Problem('invalid', `${file.name}: a result has no ${key}`);
    return index;
  }

  const repeat = asCount(asObject(document.runtimeOptions).repeat ?? asObject(config.evaluateOptions).repeat);
  if (repeat !== 1) {
    for await (const results of source.results())
      for (const result of results) tests.add(indexIn(result, 'testIdx'), result);
    tests.joinRepeats(repeat !== null);
  }

  // A megabyte of results is only a few samples for each column, so several are gathered into one batch.
  const held = new Map<number, Sample[]>();
  function* release(): Generator<ImportEvent> {
    for (const [index, samples] of held) {
      // Results are written as they finish, which is only roughly the order of the tests.
      samples.sort((a, b) => Number(a.item) - Number(b.item));
      yield { type: 'samples', task: String(index), dataset, samples };
    }
    held.clear();
  }
  let batches = 0;
  for await (const results of source.results()) {
    for (const result of results) {
      const test = indexIn(result, 'testIdx');
      const index = indexIn(result, 'promptIdx');
      tests.add(test, result);
      if (!columns.has(index)) columns.set(index, new Column(result, rubrics));
      if (!held.has(index)) held.set(index, []);
      const { item, repeat } = tests.attempt(test);
      if (held.get(index)!.push(columns.get(index)!.sample(result, item, repeat)) === BATCH_SAMPLES) yield* release();
    }
    if (++batches % BATCHES_HELD === 0) yield* release();
  }
  yield* release();

  for (const index of source.prompts.keys()) if (!columns.has(index)) columns.set(index, new Column({}, rubrics));
  if (columns.size === 0) throw new Problem('invalid', `${file.name}: the eval has no results`);
  const { items, revision } = tests.summary();
  const total = Math.max(items, source.configuredTests);
  const started = parseTime(asObject(document.metadata).evaluationCreatedAt ?? summary.timestamp, options.tz);
  const duration = asNumber(asObject(summary.stats).durationMs);
  // JSON Lines name no eval. The first result stays the same while the file grows.
  const evalKey = asText(document.evalId) ?? started ?? fingerprint([...columns.values()][0]!.first, 16);

  for (const { index, column, system, snapshot, settings } of readSetups(source, columns)) {
    const { reported, derived, notes } = reportedOf(column, asObject(asObject(source.prompts[index]).metrics), config);
    yield {
      type: 'task',
      task: String(index),
      identity: { sourceKey: `promptfoo:${evalKey}:${index}` },
      record: {
        system,
        framework: 'promptfoo',
        status: source.cutShort ? 'running' : 'completed',
        started_at: started,
        finished_at: started !== null && duration !== null ? started + Math.round(duration) : null,
        snapshot,
        runs: [
          {
            dataset,
            revision,
            total,
            planned: items,
            limited: items < total,
            settings,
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
