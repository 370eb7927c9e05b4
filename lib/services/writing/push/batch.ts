import { isProblem, Problem } from '@/lib/domain/errors';
import { checkMetricCount } from '@/lib/domain/limits';
import { name } from '@/lib/domain/names';
import type { Sample } from '@/lib/domain/records';
import { redactName, sampleRedactor } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';
import { asObject, isLongInteger, parseJson } from '@/lib/importers/parsing/json';
import { questionKey } from '@/lib/importers/recording/settings';
import { turnCounts } from '@/lib/importers/recording/turns';
import { linesIn } from '../sent-body';
import { sampleLine } from './schemas';

export interface BatchLine {
  line: number;
  dataset: string;
  sample: Sample;
}

function parseLine(text: string, line: number) {
  try {
    const value = parseJson(text, `line ${line}`);
    const scores = asObject(asObject(value).scores);
    // The parser keeps a long integer as text for the sake of ids. A score can spare its last digits.
    for (const metric in scores) if (isLongInteger(scores[metric])) scores[metric] = Number(scores[metric]);
    return validate(sampleLine, value, `line ${line}`);
  } catch (error) {
    throw isProblem(error) ? new Problem(error.code, error.message, { ...error.place, line }) : error;
  }
}

/** Reads the lines of one batch into redacted samples, and throws for one that is malformed. */
export function batchParser(): (text: string, line: number) => BatchLine {
  const redact = sampleRedactor();
  const metrics = new Set<string>();
  return (text, line) => {
    const {
      dataset,
      item,
      subset,
      repeat,
      question,
      scores,
      input,
      expected,
      output,
      turns,
      explanations,
      error,
      tags,
    } = parseLine(text, line);
    if (!scores && !error)
      throw new Problem('invalid', `line ${line}: scores: is needed unless the sample has an error`, {
        line,
        field: 'scores',
      });
    for (const metric in scores) {
      if (typeof scores[metric] === 'boolean') scores[metric] = Number(scores[metric]);
      if (metrics.has(metric)) continue;
      validate(name, metric, `line ${line}: scores: a metric's name`, line);
      checkMetricCount(metrics.add(metric).size);
    }
    for (const tag in tags) {
      if (tags[tag] === null) delete tags[tag];
      else tags[tag] = String(tags[tag]);
    }
    const sample: Sample = {
      item: String(item),
      subset: subset ?? undefined,
      repeat: repeat ?? undefined,
      question: question == null || question === '' ? undefined : questionKey(question),
      input,
      expected,
      output,
      turns: turns ?? undefined,
      explanations: explanations ?? undefined,
      error: error ?? undefined,
      scores: (turns?.length ? { ...scores, ...turnCounts(turns), ...scores } : (scores ?? {})) as Sample['scores'],
      tags: (tags ?? undefined) as Sample['tags'],
    };
    return { line, dataset: redactName(dataset), sample: redact(sample) };
  };
}

/** Reads a batch of JSON Lines. A malformed line refuses the whole batch. */
export function parseBatch(body: string): BatchLine[] {
  const parse = batchParser();
  return linesIn(body).map(({ text, line }) => parse(text, line));
}
