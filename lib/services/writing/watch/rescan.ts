import { existsSync } from 'node:fs';
import type { Db } from '@/db/executor';
import { listFiles } from '@/lib/importers/finding/tree';
import type { ImportOptions, InputFile } from '@/lib/importers/format';
import type { FoundSources } from '@/lib/importers/registry';
import { type ImportResult, importSources } from '../import/import';
import { isArchive, withSources } from '../import/unpack';
import { Growth } from './growth';

const stateOf = (files: InputFile[]) =>
  files.map(({ path, size, modifiedAt }) => `${size} ${modifiedAt} ${path}`).join('\n');

/** Imports what has changed under some paths since the last time that it was asked. */
export class Rescanner {
  private readonly growth = new Growth();
  /** The files of each source as they were when it was last read, by format and name. */
  private imported = new Map<string, string>();

  constructor(
    private readonly db: Db,
    private readonly paths: string[],
    private readonly options: ImportOptions,
  ) {}

  /** `due` is when a table that is still growing will count as finished, and so when to ask again. */
  async rescan(): Promise<{ result: ImportResult; due: number | null }> {
    const imported = new Map<string, string>();
    const files = (await listFiles(this.paths.filter((path) => existsSync(path)))).filter((file) => {
      // Recognising means unpacking an archive and parsing a table's first rows, which unchanged ones can be spared.
      const key = `${isArchive(file) ? 'archive' : 'table'} ${file.name}`;
      if (isArchive(file)) imported.set(key, stateOf([file]));
      if (this.imported.get(key) !== stateOf([file])) return true;
      imported.set(key, stateOf([file]));
      return false;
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
      const mayGrow = source.format === 'table' && unarchived.has(source.files[0]!);
      const settlesAt = mayGrow ? await this.growth.settlesAt(source.files[0]!) : 0;
      const isGrowing = settlesAt > Date.now();
      if (isGrowing) due = Math.min(due ?? settlesAt, settlesAt);
      const key = `${source.format} ${source.name}`;
      const state = `${isGrowing ? 'growing ' : ''}${stateOf(source.files)}`;
      imported.set(key, state);
      if (this.imported.get(key) === state) continue;
      const { format, name, files } = source;
      changed.push({
        format,
        name,
        files,
        read: (options) => source.read({ ...options, watching: isGrowing }),
      });
    }
    const result = await importSources(this.db, { sources: changed, skipped }, this.options);
    this.imported = imported;
    return { result, due };
  }
}
