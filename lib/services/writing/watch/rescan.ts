import { existsSync } from 'node:fs';
import type { Db } from '@/db/executor';
import { listFiles } from '@/lib/importers/finding/tree';
import type { ImportOptions, InputFile } from '@/lib/importers/format';
import type { FoundSources } from '@/lib/importers/registry';
import { type ImportResult, importSources } from '../import/import';
import { isArchive, withSources } from '../import/unpack';
import { Growth, QUIET_MS } from './growth';

const stateOf = (files: InputFile[]) =>
  files.map(({ path, size, modifiedAt }) => `${size} ${modifiedAt} ${path}`).join('\n');

/** Imports what has changed under some paths since the last time that it was asked. */
export class Rescanner {
  private readonly growth = new Growth();
  /** The files of each source as they were when it was last read, by format and name. */
  private imported = new Map<string, string>();
  private listed = new Map<string, InputFile>();

  constructor(
    private readonly db: Db,
    private readonly paths: string[],
    private readonly options: ImportOptions,
  ) {}

  /** `due` is when a table that is still growing will count as finished, and so when to ask again. */
  async rescan(): Promise<{ result: ImportResult; due: number | null }> {
    const imported = new Map<string, string>();
    const listed = (await listFiles(this.paths.filter((path) => existsSync(path)))).map(
      // What was learnt of an unchanged file stays with its object.
      (file) => this.listed.get(stateOf([file])) ?? file,
    );
    this.listed = new Map(listed.map((file) => [stateOf([file]), file]));
    const files = listed.filter((file) => {
      if (!isArchive(file)) return true;
      // Recognising means unpacking an archive, which an unchanged one can be spared.
      imported.set(`archive ${file.name}`, stateOf([file]));
      return this.imported.get(`archive ${file.name}`) !== stateOf([file]);
    });
    return withSources(files, this.options, (found) => this.importChanged(found, new Set(files), imported));
  }

  private async importChanged(
    { sources, skipped }: FoundSources,
    unarchived: Set<InputFile>,
    imported: Map<string, string>,
  ) {
    const changed: FoundSources['sources'] = [];
    let due: number | null = null;
    for (const source of sources) {
      const mayGrow = source.format === 'table' ? source.files.filter((file) => unarchived.has(file)) : [];
      let settlesAt = 0;
      let writtenAt = 0;
      for (const file of mayGrow) {
        settlesAt = Math.max(settlesAt, await this.growth.settlesAt(file, source.namesTasks));
        writtenAt = Math.max(writtenAt, Math.min(file.modifiedAt, Date.now()));
      }
      const isGrowing = settlesAt > Date.now();
      if (isGrowing) due = Math.min(due ?? settlesAt, settlesAt);
      const key = `${source.format} ${source.name}`;
      const state = `${isGrowing ? 'growing ' : ''}${source.namedAs}${stateOf(source.files)}`;
      imported.set(key, state);
      if (this.imported.get(key) === state) continue;
      const { format, name, files } = source;
      changed.push({
        format,
        name,
        files,
        mayGrowUntil: writtenAt > 0 ? Math.round(writtenAt) + QUIET_MS.longest : undefined,
        read: (options) => source.read({ ...options, watching: isGrowing }),
      });
    }
    const result = await importSources(this.db, { sources: changed, skipped }, this.options);
    this.imported = imported;
    return { result, due };
  }
}
