import path from 'node:path';
import { isProblem, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { byName, listFiles } from '@/lib/importers/finding/tree';
import type { ImportOptions, InputFile } from '@/lib/importers/format';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { gunzipChunks } from '@/lib/importers/parsing/gzip';
import { openZip } from '@/lib/importers/parsing/zip';
import { type FoundSources, findSources } from '@/lib/importers/registry';
import { createUploadFolder, removeFolder, saveFile } from './scratch-folder';

/** A folder of results may also hold archives of weights or media, which would take long to unpack for nothing. */
const NEVER_RESULTS = /\.(?:safetensors|bin|pth?|ckpt|gguf|onnx|np[yz]|pkl|arrow|png|jpe?g|wav|mp[34])$/i;

const isGzipped = (file: InputFile) => /\.(?:[ct]sv|tab|jsonl?|ndjson|parquet)\.gz$/i.test(file.name);

export const isArchive = (file: InputFile) => /\.zip$/i.test(file.name) || isGzipped(file);

/** Unpacks archives into one folder, with one allowance for all of them. */
class Unpacker {
  private archives = 0;
  private bytes = 0;
  private count = 0;

  constructor(private readonly folder: string) {}

  /** The file that it holds, under its name without `.gz`. */
  async gunzip(file: InputFile): Promise<InputFile[]> {
    // Folders name systems and datasets, so the nearest go with the file.
    const nearby = file.path.slice(0, -'.gz'.length).split(path.sep).slice(1).slice(-3).join('/');
    const folder = path.join(this.folder, String(this.archives++));
    try {
      await saveFile(folder, nearby, gunzipChunks(file, LIMITS.unpackedBytes - this.bytes), file.modifiedAt);
    } catch (error) {
      await removeFolder(folder);
      throw error;
    }
    const inner = (await listFiles([path.join(folder, nearby)]))[0]!;
    this.bytes += inner.size;
    return [Object.assign(inner, { name: file.name.slice(0, -'.gz'.length) })];
  }

  /** The archive's files, named as if they lay in the folder `name`. */
  async unpack(file: InputFile, name: string): Promise<InputFile[]> {
    // Frameworks put a run's time in its folder's name, so the folder gets the name that it had before it was zipped.
    const folder = path.join(this.folder, String(this.archives++), path.parse(file.path).name.replace(/^\.+/, ''));
    const zip = await openZip(file);
    try {
      // An Inspect log is a zip itself.
      if (zip.entries.has('_journal/start.json')) return [file];
      const entries = [...zip.entries.values()].filter((entry) => !NEVER_RESULTS.test(entry.name));
      if (entries.length === 0) return [file];
      this.bytes = entries.reduce((sum, { size }) => sum + size, this.bytes);
      this.count += entries.length;
      if (this.bytes > LIMITS.unpackedBytes) throw tooLarge('What the archives hold', LIMITS.unpackedBytes);
      if (this.count > LIMITS.archiveEntries) {
        throw new Problem('too_large', `The archives hold more than the limit of ${LIMITS.archiveEntries} files`);
      }
      for (const entry of entries) await saveFile(folder, entry.name, entry.chunks(), entry.modifiedAt());
    } finally {
      zip.close();
    }
    return (await listFiles([folder])).map((inner) =>
      Object.assign(inner, { name: `${name}/${path.relative(folder, inner.path).replaceAll(path.sep, '/')}` }),
    );
  }
}

/** Stands for an archive that cannot be unpacked, so that it fails as any unreadable source does. */
function brokenSource(file: InputFile, error: Problem): FoundSources['sources'][number] {
  const read = () => {
    throw error;
  };
  return { format: isGzipped(file) ? 'gzip' : 'zip', name: file.name, files: [file], read };
}

/** Finds the sources among `given` and inside its zips and gzip files, whose files are on disk until `use` has ended. */
export async function withSources<Result>(
  given: InputFile[],
  options: ImportOptions,
  use: (found: FoundSources, files: InputFile[]) => Promise<Result>,
): Promise<Result> {
  if (!given.some(isArchive)) return use(await findSources(given, options), given);
  const folder = await createUploadFolder();
  try {
    const unpacker = new Unpacker(folder);
    const names = new Set(given.map(({ name }) => name));
    // `gzip -k` leaves a file beside its packed copy.
    const isPacked = (file: InputFile) => isArchive(file) && !(isGzipped(file) && names.has(file.name.slice(0, -3)));
    const parts = [given.filter((file) => !isPacked(file))];
    const broken: FoundSources['sources'] = [];
    for (const file of given.filter(isPacked)) {
      const stem = file.name.slice(0, -'.zip'.length);
      const nameOfFolder = () => (given.some((other) => other.name.startsWith(`${stem}/`)) ? file.name : stem);
      try {
        parts.push(await (isGzipped(file) ? unpacker.gunzip(file) : unpacker.unpack(file, nameOfFolder())));
      } catch (error) {
        if (!isProblem(error)) throw error;
        broken.push(brokenSource(file, error));
      }
    }
    const files = parts.flat().sort(byName);
    const { sources, skipped } = await findSources(files, options);
    return await use({ sources: [...sources, ...broken], skipped }, files);
  } finally {
    await removeFolder(folder);
  }
}
