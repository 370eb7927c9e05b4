import { Problem } from '@/lib/domain/errors';
import type { Sample } from '@/lib/domain/records';
import { isWhole, type SavedSet } from '@/lib/domain/saved-set';
import { validate } from '@/lib/domain/validate';
import type { Format, ImportEvent, InputFile, Source } from '../format';
import { readRange } from '../parsing/bytes';
import { asObject } from '../parsing/json';
import { readJsonLines } from '../parsing/lines';
import { EXPORT_VERSION, type ExportLine, exportLine, OPENING } from './lines';

type TaskLine = Extract<ExportLine, { type: 'task' }>;

async function isExport(file: InputFile): Promise<boolean> {
  const start = await readRange(file, 0, 64).catch(() => '');
  return start
    .toString()
    .replace(/^\uFEFF/, '')
    .startsWith(OPENING);
}

function taskEvent(task: string, line: TaskLine, version: unknown): ImportEvent {
  const { id, source_key: sourceKey, superseded_by: supersededBy, finished_at: finishedAt, archived } = line;
  const digest = line.record.status === 'running' ? null : line.digest;
  const restored = {
    sourceKey,
    supersededBy,
    finishedAt,
    archived,
    digest,
    rereadAs: version === 1 ? [] : line.reread_as,
  };
  return {
    type: 'task',
    task,
    identity: { id },
    record: line.record,
    fallbackTime: line.dated_at,
    restored,
  };
}

async function* readExport(file: InputFile): AsyncGenerator<ImportEvent> {
  const refuse = (cause: string) => new Problem('invalid', `${file.name}: ${cause}`);
  const cutOff = () => refuse('the export is cut off, so nothing of it was imported. Export it again.');
  let task: string | undefined;
  let dataset: string | undefined;
  let samples: Sample[] = [];
  let version: unknown;
  let count = 0;
  let ended = false;
  const sets: SavedSet[] = [];

  function* flush(): Generator<ImportEvent> {
    if (samples.length === 0) return;
    if (!task || !dataset) throw refuse('samples come before their run, so the export was changed or damaged.');
    yield { type: 'samples', task, dataset, samples };
    samples = [];
  }
  const onTornLine = () => {
    throw cutOff();
  };

  for await (const lines of readJsonLines(file, { onTornLine })) {
    for (const { value, line } of lines) {
      if (++count === 1) {
        version = asObject(value).steelyard_export;
        if (version === 1 || version === EXPORT_VERSION) continue;
        throw refuse('a newer Steelyard wrote this export. Upgrade to import it.');
      }
      if (ended) throw refuse(`line ${line} follows the end of the export. Import each export as a file of its own.`);
      validate(exportLine, value, `${file.name}, line ${line}`, line);
      // The line itself, as the checked copy has only the checked keys.
      const entry = value as ExportLine;
      if (entry.type === 'sample') {
        samples.push(entry);
        continue;
      }
      yield* flush();
      if (entry.type === 'task') {
        task = String(line);
        dataset = undefined;
        yield taskEvent(task, entry, version);
      } else if (entry.type === 'run') dataset = entry.dataset;
      else if (entry.type === 'definitions') yield entry;
      else if (entry.type === 'review') {
        if (!task) throw refuse('a review comes before its task, so the export was changed or damaged.');
        yield { ...entry, task };
      } else if (entry.type === 'set') sets.push({ ...entry.set, members: [] });
      else if (entry.type === 'set_items') for (const member of entry.items) sets.at(-1)?.members.push(member);
      else if (entry.lines === count) ended = true;
      else
        throw refuse(`it has ${count} lines where ${entry.lines} were written, so the export was changed or damaged.`);
    }
    yield* flush();
  }
  if (!ended) throw cutOff();
  for (const set of sets) {
    if (!isWhole(set))
      throw refuse(`the set ${set.name} has other items than it counts, so the export was changed or damaged.`);
    yield { type: 'set', set };
  }
}

/** What `steelyard export` writes, under any file name. */
export const steelyardFormat: Format = {
  id: 'steelyard',
  async find(files) {
    const sources: Source[] = [];
    for (const file of files) {
      if (await isExport(file)) sources.push({ name: file.name, files: [file], read: () => readExport(file) });
    }
    return sources;
  },
};
