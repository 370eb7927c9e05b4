import { Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asObject, asText, isObject, readJson } from '../parsing/json';
import type { RunFolder } from './find';

/** One scoring of a run's outputs, which becomes one task. */
export interface Scoring {
  record: JsonObject;
  /** The file that names the run, for messages. */
  where: string;
  rows?: InputFile;
  label: string;
  /** What a later scoring says of its source; null for the measurement itself. */
  derived: JsonObject | null;
  /** evh writes `metrics.json` only on a clean exit. */
  ended: boolean;
}

async function readObject(file: InputFile | undefined): Promise<JsonObject> {
  const value = file ? await readJson(file) : {};
  if (!isObject(value)) throw new Problem('invalid', `${file!.name}: expected an object`);
  return value;
}

/** Early records have a pair of keys for each kind of later scoring. */
function derivedIn(record: JsonObject): JsonObject | null {
  if (isObject(record.derived)) return record.derived;
  const kind = ['judge', 'rescore', 'reparse'].find((name) => record[`${name}d_from`] ?? record[`${name}d_with`]);
  return kind ? { kind, from: record[`${kind}d_from`] ?? null, with: record[`${kind}d_with`] ?? null } : null;
}

/** For a later scoring whose folder gives it no name. */
function labelFrom(derived: JsonObject): string {
  const { scorer_id, sha256 } = asObject(derived.with);
  if (derived.kind === 'judge') return ['judged', asText(scorer_id)].filter(Boolean).join('/');
  return [derived.kind === 'reparse' ? 'reparsed' : 'rescored', asText(sha256)?.slice(0, 8)].filter(Boolean).join(' ');
}

async function flatScoring(folder: RunFolder): Promise<Scoring> {
  const ended = folder['metrics.json'] !== undefined;
  // The whole record makes up for a damaged stub.
  const stub = await readObject(folder['run.json']).catch((error) =>
    ended ? ({} as JsonObject) : Promise.reject(error),
  );
  const record: JsonObject = ended
    ? { started_at: stub.started_at ?? null, ...(await readObject(folder['metrics.json'])) }
    : stub;
  const derived = derivedIn(record) ?? (/^(?:rescored|judged|reparsed)\b/.test(folder.label) ? {} : null);
  return {
    record,
    where: (folder['metrics.json'] ?? folder['run.json'])!.name,
    rows: folder['predictions.jsonl'] ?? folder['outputs/_rows.jsonl'],
    label: folder.label || (derived ? labelFrom(derived) : ''),
    derived,
    ended,
  };
}

/** The measurement first. */
export async function readScorings(folder: RunFolder): Promise<Scoring[]> {
  if (folder.scores.size === 0) return [await flatScoring(folder)];
  if (!folder['run.json']) {
    throw new Problem(
      'invalid',
      `${folder.name}: run.json, which names the system, is missing. Import the run's whole folder.`,
    );
  }
  const run = await readObject(folder['run.json']);
  const scores = [];
  for (const [name, files] of folder.scores) {
    const score = await readObject(files['score.json']);
    const unset = asArray(score.unset).filter((key) => key !== 'started_at');
    const kept = Object.fromEntries(Object.entries(run).filter(([key]) => !unset.includes(key)));
    const record = { ...kept, ...(await readObject(files['metrics.json'])) };
    scores.push({ name, files, score, record, derived: derivedIn(record) });
  }
  const first =
    scores.find(({ score }) => score.first === true) ??
    scores.find(({ score, derived }) => score.first !== false && !derived);
  const scorings = scores.map((own): Scoring => {
    const { name, files, score, record, derived } = own;
    const label = asText(score.label) ?? '';
    const common = {
      record,
      where: folder['run.json']!.name,
      rows: files['predictions.jsonl'],
      ended: files['metrics.json'] !== undefined,
    };
    if (own === first) return { ...common, label: derived ? '' : label, derived: null };
    return { ...common, label: label || (derived ? labelFrom(derived) : name), derived: { ...derived, score: name } };
  });
  return scorings.sort((a, b) => Number(a.derived !== null) - Number(b.derived !== null));
}

export const measurementKey = (runId: string) => `evh:${runId}`;

/** A later scoring keeps its source's run id, so its scorer and reference tell it apart. */
export function sourceKeyOf({ record, derived, label }: Scoring, runId: string): string {
  if (!derived) return measurementKey(runId);
  const { reference_id } = asObject(asObject(record.fingerprint).data);
  const { judging_set_id, sha256 } = asObject(derived.with);
  const parts = [label, reference_id, judging_set_id ?? sha256 ?? derived.score];
  return [measurementKey(runId), ...parts.map((part) => asText(part) ?? '')].join(':');
}
