import { existsSync } from 'node:fs';
import path from 'node:path';
import { slashedPath } from '../finding/layout';
import { jsonHead, skippedSource } from '../finding/recognise';
import { baseName, listFiles } from '../finding/tree';
import type { InputFile, Source } from '../format';
import { entryOf } from '../recording/tally';

const NAME = /^(?:results|details_(.+))_(\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?)\.(?:json|parquet)$/;
const STRAY = 'lighteval details without their results file. Import the folder that holds both';

export interface RunFiles {
  results: InputFile;
  details: InputFile[];
}

const partsOf = (file: InputFile) => NAME.exec(path.posix.basename(file.name)) ?? [];
/** When the run was saved, which is all that its results and its details have in common. */
export const stampOf = (file: InputFile) => partsOf(file)[2];
const isDetails = (file: InputFile) => partsOf(file)[1] !== undefined && file.name.endsWith('.parquet');

/** Windows and some archives allow no `|` or `:` in a file's name. */
const portable = (task: string) => task.replace(/[^\p{L}\p{N}]/gu, '_');

export function detailsOf({ details }: RunFiles, task: string): InputFile | undefined {
  const taskOf = (file: InputFile) => partsOf(file)[1]!;
  const alike = details.filter((file) => portable(taskOf(file)) === portable(task));
  return alike.length > 1 ? alike.find((file) => taskOf(file) === task) : alike[0];
}

/** `results/MODEL/results_TIME.json` has its details in `details/MODEL/TIME`, which the user need not have named. */
async function detailsBeside(results: InputFile, stamp: string): Promise<InputFile[]> {
  const folders = slashedPath(results).split('/').slice(0, -1);
  const candidates = folders.flatMap((name, at) =>
    name === 'results' ? [...folders.with(at, 'details'), stamp].join('/') : [],
  );
  const folder = candidates.find(existsSync);
  if (!folder) return [];
  const named = path.posix.join(results.name, path.posix.relative(slashedPath(results), folder));
  const files = await listFiles([folder], () => {});
  return files.map((file) => Object.assign(file, { name: `${named}/${baseName(file)}` })).filter(isDetails);
}

export async function findRuns(
  files: InputFile[],
  looksBeyond: boolean,
): Promise<{ runs: RunFiles[]; strays: Source[] }> {
  const byStamp = new Map<string | undefined, InputFile[]>();
  const found: InputFile[] = [];
  for (const file of files) {
    if (isDetails(file)) entryOf(byStamp, stampOf(file), () => []).push(file);
    else {
      const { text, keys } = await jsonHead(file);
      if (text.includes('"config_general"') && keys().has('config_general')) found.push(file);
    }
  }
  const runs: RunFiles[] = [];
  for (const results of found) {
    const stamp = stampOf(results);
    const details = byStamp.get(stamp) ?? (stamp && looksBeyond ? await detailsBeside(results, stamp) : []);
    runs.push({ results, details });
  }
  for (const results of found) byStamp.delete(stampOf(results));
  return { runs, strays: [...byStamp.values()].flat().map((file) => skippedSource(file, STRAY)) };
}
