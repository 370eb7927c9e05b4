import type { ImportProgress, ImportResult } from '@/lib/services/writing/import/import';
import { formatCount, plural } from '@/lib/view/format';
import { note, progressLine } from './output';
import { table } from './table';

const LISTED = 20;

/** Runs an import, showing its progress and then its notes on standard error. */
export async function importWithProgress(
  run: (onProgress: (progress: ImportProgress) => void) => Promise<ImportResult>,
): Promise<ImportResult> {
  const progress = progressLine();
  const result = await run(({ name, index, sources, samples }) =>
    progress.show(() => `Importing ${index} of ${sources}, ${formatCount(samples)} samples so far: ${name}`),
  ).finally(progress.clear);

  const passedOver = result.skipped.filter(({ failed }) => !failed);
  for (const { name, reason } of passedOver.slice(0, LISTED)) note(`Skipped ${name}: ${reason}`);
  if (passedOver.length > LISTED)
    note(`Skipped ${plural(passedOver.length - LISTED, 'more file')}; --json lists them.`);
  for (const text of result.notes) note(text);
  for (const { id, by } of result.superseded)
    note(`${by} has the same source as ${id} but other content, and supersedes it.`);
  const failures = result.skipped.filter(({ failed }) => failed);
  for (const { reason } of failures) note(`Not imported: ${reason}`);
  if (!result.ok && failures.length === 0) note('No results were recognised.');
  return result;
}

export function describeImport({ added, unchanged, superseded, skipped }: ImportResult): string[] {
  const rows = added
    .slice(0, LISTED)
    .map(({ id, system, status, datasets, samples }) => [
      id,
      system,
      datasets.length > 3 ? plural(datasets.length, 'dataset') : datasets.join(', '),
      plural(samples, 'sample'),
      status,
    ]);
  const counts = `${formatCount(unchanged.length)} unchanged, ${formatCount(superseded.length)} superseded, ${plural(skipped.length, 'file')} skipped`;
  return [...table(rows), `${plural(added.length, 'task')} added, ${counts}.`];
}
