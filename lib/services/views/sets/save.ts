/** Turns a selection of samples or items into a saved set. */

import { z } from 'zod';
import type { Db, Reader } from '@/db/executor';
import { recordDeeds } from '@/db/queries/audit';
import { addSavedSet, eraseSavedSet, savedSetRow } from '@/db/queries/saved-sets';
import type { RunRow } from '@/db/rows';
import { idFault } from '@/lib/domain/definition-id';
import { Problem } from '@/lib/domain/errors';
import { longList } from '@/lib/domain/first-fault';
import { groupBy } from '@/lib/domain/group-by';
import { typedName } from '@/lib/domain/names';
import { redactError } from '@/lib/domain/redact';
import type { SetMember, SetOrigin, SetPart, SetSummary } from '@/lib/domain/saved-set';
import { inputMark } from '@/lib/packing/item-content';
import { recordOfRun } from '@/lib/services/figures/stored';
import { FAILED, verdictAt } from '@/lib/services/reading/arms/verdicts';
import { matchingSamples } from '@/lib/services/reading/samples/matching';
import { isShown, judgedRuns, outcomeOfSample, selectionNotes } from '@/lib/services/reading/samples/selection';
import { requireSet } from '@/lib/services/reading/sets/find';
import { openTaskWithin } from '@/lib/services/reading/sets/task-within';
import { commandUser } from '@/lib/services/upkeep/access/command-user';
import { openGrid } from '../items/open-grid';
import { type ItemFilter, itemFilter } from '../items/query';
import { selectItems } from '../items/selection';
import { failuresQuery } from '../report/query';

export const saveSetBody = z
  .strictObject({
    name: typedName.refine((name) => !idFault(name), 'cannot be only dots'),
    samples: failuresQuery.strict().optional().describe("A task's samples, as its failures are filtered."),
    items: itemFilter.strict().optional().describe("A dataset's items, as the grid is filtered."),
    only: longList(z.array(z.object({ subset: z.string().nullish(), item: z.string() })))
      .optional()
      .describe('Of what the filters leave, only these.'),
  })
  .refine(({ samples, items }) => !samples !== !items, 'give either samples or items');
type SaveSetBody = z.output<typeof saveSetBody>;

interface Selection {
  report: string | null;
  members: SetMember[];
  /** For each dataset. */
  sources: { runs: RunRow[]; metric: string | null; unstable: boolean }[];
  notes: string[];
}

const keyOf = ({ subset, item }: { subset?: string | null; item: string }) => JSON.stringify([subset || null, item]);

/** A sample stands for its item, which failed if any selected attempt did. */
async function ofSamples(db: Reader, { id, ...filter }: NonNullable<SaveSetBody['samples']>): Promise<Selection> {
  const opened = await openTaskWithin(db, id, filter.set);
  const runs = judgedRuns(opened, filter);
  const members = new Map<string, SetMember>();
  for (const judged of runs) {
    const { dataset } = judged.open.run;
    for await (const batch of matchingSamples(db, judged, filter, filter.show ?? 'failures')) {
      for (const { sample } of batch) {
        const { subset, item, question, input } = sample;
        const key = dataset + keyOf(sample);
        const member = members.get(key) ?? {
          dataset,
          subset,
          item,
          content: question ?? inputMark(input),
          failed: false,
        };
        member.failed ||= isShown(outcomeOfSample(judged, sample), 'failures');
        members.set(key, member);
      }
    }
  }
  const sources = runs.map(({ open: { run }, metric }) => ({
    runs: [run],
    metric: metric?.reading.id ?? null,
    unstable: Boolean(recordOfRun(opened.record, run.dataset).unstable_ids),
  }));
  return { report: opened.task.id, members: [...members.values()], sources, notes: selectionNotes(runs) };
}

/** An item failed if the chosen arm failed some attempt at it or, with none chosen, any arm did. */
async function ofItems(db: Reader, filter: ItemFilter): Promise<Selection> {
  const open = await openGrid(db, filter);
  const { rows, columns, failed, flaky } = open.grid;
  const alignment = await rows.alignment();
  const { items } = selectItems(open, filter);
  const origins = items.sort((a, b) => a - b).map((item) => alignment.originOf(item));
  const members = items.map((item, at) => ({
    ...{ dataset: filter.dataset, subset: alignment.subsets[item] || null, item: alignment.ids[item]! },
    content: origins[at]!.content,
    failed:
      (open.chosen === null ? failed[item]! + flaky[item]! : verdictAt(columns[open.chosen]!.verdicts, item) & FAILED) >
      0,
  }));
  const runs = [...new Set(origins.map(({ run }) => run))];
  const unstable = origins.some((origin) => origin.unstable);
  return {
    report: null,
    members,
    sources: runs.length > 0 ? [{ runs, metric: open.group!.metric, unstable }] : [],
    notes: [],
  };
}

function partsOf(members: SetMember[], sources: Selection['sources']): SetPart[] {
  return [...groupBy(members, ({ dataset }) => dataset)].map(([dataset, own]) => {
    const { runs, metric, unstable } = sources.find((source) => source.runs[0]!.dataset === dataset)!;
    const { framework, revision, test } = runs[0]!;
    return {
      ...{ dataset, items: own.length, failed: own.filter(({ failed }) => failed).length, metric },
      ...{ tasks: runs.map((run) => run.task_id), framework, revision, test, unstable_ids: unstable },
    };
  });
}

export async function saveSet(db: Db, { name, samples, items, only }: SaveSetBody): Promise<SetSummary> {
  const { report, sources, notes, members: all } = await (samples ? ofSamples(db, samples) : ofItems(db, items!));
  const picked = only && new Set(only.map(keyOf));
  const members = picked ? all.filter((member) => picked.has(keyOf(member))) : all;
  if (members.length === 0)
    throw new Problem('invalid', ['Nothing is selected, so no set was saved.', ...notes].join(' '));
  const stated = Object.entries({ ...(samples && { show: 'failures' }), ...(samples ?? items) });
  const filter = stated.flatMap(([key, value]) =>
    key === 'id' || value === undefined ? [] : [[key, typeof value === 'number' ? value : redactError(String(value))]],
  );
  const origin: SetOrigin = { report, filter: Object.fromEntries(filter), picked: picked !== undefined };
  const summary = { name, created_at: new Date().toISOString(), origin, datasets: partsOf(members, sources) };
  const row = await savedSetRow({ ...summary, members });
  if (await db.write((tx) => addSavedSet(tx, row))) return summary;
  const taken = `There is a set ${JSON.stringify(name)} already, and a set never changes. Choose another name, or delete it first.`;
  throw new Problem('conflict', taken, { field: 'name' });
}

export async function deleteSet(db: Db, name: string, by = commandUser()): Promise<void> {
  await db.write(async (tx) => {
    if (!(await eraseSavedSet(tx, name))) await requireSet(tx, name, 'not_found');
    await recordDeeds(tx, by, [{ action: 'deleted', kind: 'sets', id: name, detail: null }]);
  });
}
