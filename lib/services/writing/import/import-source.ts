import { isDeepStrictEqual } from 'node:util';
import type { Db, Writer } from '@/db/executor';
import { writeMayGrow } from '@/db/queries/growing';
import { addSavedSet, readSavedSet, savedSetRow } from '@/db/queries/saved-sets';
import { readTask } from '@/db/queries/tasks';
import { type DefinitionsDocument, definitionsDocument } from '@/lib/domain/definitions';
import type { TaskStatus } from '@/lib/domain/records';
import { redactError } from '@/lib/domain/redact';
import type { LooseReview } from '@/lib/domain/review';
import type { SavedSet } from '@/lib/domain/saved-set';
import { validate } from '@/lib/domain/validate';
import type { ImportOptions, Source } from '@/lib/importers/format';
import { entryOf } from '@/lib/importers/recording/tally';
import { writeDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { sampleAdmitter } from '../ingest/admit';
import { sampleCount } from '../ingest/extent';
import { followReviews } from '../ingest/follow-reviews';
import { placeTasks } from '../ingest/identity';
import type { Placement } from '../ingest/placement';
import { datasetToStore, type PreparedTask, prepareTask, type TaskEvent } from '../ingest/prepare';
import { publish } from '../ingest/publish';
import { StagedRun, Staging } from '../ingest/staging';
import { broughtReviews } from './brought-reviews';
import { packingHelpers, type Sharing } from './helpers';

export interface ImportedTask {
  id: string;
  system: string;
  framework: string | null;
  status: TaskStatus;
  datasets: string[];
  samples: number;
}

export interface SourceResult {
  /** A running task that has grown is here too. */
  added: ImportedTask[];
  unchanged: ImportedTask[];
  superseded: { id: string; by: string }[];
  notes: string[];
}

function described({ task, id, same }: Placement): ImportedTask {
  return {
    id: same?.id ?? id,
    system: task.record.system,
    framework: task.record.framework,
    status: same?.status ?? task.record.status,
    datasets: task.record.runs.map((run) => run.dataset),
    samples: sampleCount(task),
  };
}

/** A watcher holds gates back from the reports that it seals. Importing their table outright says that it is finished. */
function noteGrowth(tx: Writer, placements: Placement[], until: number | undefined): Promise<void> {
  const sealed = placements.filter(({ task }) => task.record.status !== 'running');
  const ids = sealed.flatMap(({ id, same }) => (until === undefined ? same?.id : same ? undefined : id) ?? []);
  return writeMayGrow(tx, ids, until ?? null);
}

/** Returns a note for each set whose name the store has for other items. */
async function addSets(tx: Writer, sets: readonly SavedSet[]): Promise<string[]> {
  const notes: string[] = [];
  for (const set of sets) {
    if (
      (await addSavedSet(tx, await savedSetRow(set))) ||
      isDeepStrictEqual((await readSavedSet(tx, set.name))!.members, set.members)
    )
      continue;
    notes.push(`The set ${set.name} was not imported, because this store has another of that name.`);
  }
  return notes;
}

/** Stores all of a source's tasks or, if it throws, none. `onSamples` hears of each batch as it is read. */
export async function importSource(
  db: Db,
  source: Source,
  options: ImportOptions,
  onSamples?: (count: number) => void,
  sharing?: Sharing,
): Promise<SourceResult> {
  const staging = new Staging(db);
  const samples = new Map<string, Map<string, StagedRun>>();
  const records = new Map<string, TaskEvent>();
  const documents: DefinitionsDocument[] = [];
  const sets: SavedSet[] = [];
  const reviews = new Map<string, LooseReview[]>();
  const notes: string[] = [];
  const admit = sampleAdmitter(staging);
  function runOf(task: string, dataset: string): StagedRun {
    const runs = entryOf(samples, task, () => new Map());
    return entryOf(runs, datasetToStore(dataset, records.get(task)?.restored), () => new StagedRun());
  }
  const helpers = packingHelpers(async (task, dataset, packed) => {
    await staging.addPacked(runOf(task, dataset), packed);
    onSamples?.(packed.chunks.reduce((sum, chunk) => sum + chunk.samples, 0));
  }, sharing);
  try {
    for await (const event of source.read(options, helpers)) {
      if (event.type === 'task') records.set(event.task, event);
      else if (event.type === 'note') notes.push(redactError(event.text));
      else if (event.type === 'review')
        (reviews.get(event.task) ?? reviews.set(event.task, []).get(event.task)!).push(event.review);
      else if (event.type === 'set') sets.push(event.set);
      else if (event.type === 'definitions') documents.push(validate(definitionsDocument, event.document));
      else {
        await admit(runOf(event.task, event.dataset), event, records.get(event.task)?.restored);
        onSamples?.(event.samples.length);
      }
    }
    await helpers.close();
    staging.packAll();
    const prepared: PreparedTask[] = [];
    for (const event of records.values())
      prepared.push(await prepareTask(event, samples.get(event.task) ?? new Map(), staging));

    const filesTime = source.files.reduce((newest, file) => Math.max(newest, file.modifiedAt), 0) || Date.now();
    const placements = await db.write(async (tx) => {
      const placements = await placeTasks(tx, prepared, {
        newest: filesTime,
        all: source.files.map((file) => file.modifiedAt),
      });
      await publish(
        tx,
        placements.filter(({ same }) => !same),
        staging,
        filesTime,
      );
      const names = new Map([...records.keys()].map((name, at) => [prepared[at], name]));
      for (const { task, id, same } of placements) {
        const own = reviews.get(names.get(task)!);
        if (!own) continue;
        const { key } = (same ?? (await readTask(tx, id)))!;
        await followReviews(tx, await broughtReviews(tx, own, key, options.by), key, 'lost');
      }
      await noteGrowth(tx, placements, source.mayGrowUntil);
      for (const document of documents) notes.push(...(await writeDefinitions(tx, document, 'keep', options.by)).notes);
      notes.push(...(await addSets(tx, sets)));
      return placements;
    });
    for (const { id, task, same, superseded_by } of placements) {
      if (superseded_by && !task.restored)
        notes.push(
          `${id} is stored as superseded by ${superseded_by}, a later or fuller record of the same run. Delete that to make it count.`,
        );
      if (same?.superseded_by)
        notes.push(
          `${same.id} is stored already and stays superseded by ${same.superseded_by}. Delete that to make it count again.`,
        );
    }
    return {
      added: placements.filter(({ same }) => !same).map(described),
      unchanged: placements.filter(({ same }) => same).map(described),
      superseded: placements.flatMap(({ id, supersedes }) => supersedes.map((older) => ({ id: older.id, by: id }))),
      notes,
    };
  } catch (error) {
    await helpers.close();
    // If the store is what failed, a later import sweeps this up.
    await staging.discard().catch(() => {});
    throw error;
  }
}
