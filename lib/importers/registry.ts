import { FRAMEWORKS } from '@/lib/domain/frameworks';
import type { Format, ImportOptions, InputFile, Source } from './format';
import { isLfsPointer } from './parsing/bytes';
import { steelyardFormat } from './steelyard';
import { tableFormat } from './table';

/** Each format is offered the files that those before it left. The table comes last, as it takes nearly anything. */
async function loadFormats(): Promise<Format[]> {
  const folders: { default: Format }[] = await Promise.all(FRAMEWORKS.map(({ id }) => import(`./${id}/index.ts`)));
  return [steelyardFormat, ...folders.map((folder) => folder.default), tableFormat];
}

export interface FoundSources {
  sources: (Source & { format: string })[];
  /** The files that no format claimed. */
  skipped: { name: string; reason: string; mendable?: boolean }[];
}

export async function findSources(files: InputFile[], options: ImportOptions = { tz: 'UTC' }): Promise<FoundSources> {
  const sources: FoundSources['sources'] = [];
  const skipped: FoundSources['skipped'] = [];
  let unclaimed = files;
  for (const format of await loadFormats()) {
    const found = await format.find(unclaimed, options);
    const claimed = new Set(found.flatMap(({ files, unread = [] }) => [...files, ...unread].map((file) => file.path)));
    unclaimed = unclaimed.filter((file) => !claimed.has(file.path));
    for (const source of found) {
      if (source.skip) skipped.push({ name: source.name, reason: source.skip, mendable: source.isMendable });
      else sources.push(Object.assign(source, { format: format.id }));
    }
  }
  for (const file of unclaimed) skipped.push({ name: file.name, reason: await whyUnclaimed(file) });
  return { sources, skipped };
}

async function whyUnclaimed(file: InputFile): Promise<string> {
  if (file.size === 0) return 'it is empty';
  if (/\.(?:jsonl?|eval|[ct]sv|xlsx)$/i.test(file.name)) {
    const head = await file.head().catch(() => null);
    if (head === null) return 'it could not be read';
    if (isLfsPointer(head)) return 'it is a Git LFS pointer; run "git lfs pull" to get the file itself';
  }
  return 'not a results file of any known format';
}
