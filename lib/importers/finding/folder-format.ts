import type { Format, ImportEvent, ImportOptions, InputFile, Source } from '../format';

/** A format whose sources are folders: `findFolders` picks them out, and `read` reads one. */
export function folderFormat<Folder extends Pick<Source, 'name' | 'files'>>(
  id: string,
  findFolders: (files: InputFile[]) => Promise<Folder[]>,
  read: (folder: Folder, options: ImportOptions) => AsyncIterable<ImportEvent>,
): Format {
  return {
    id,
    async find(files) {
      const folders = await findFolders(files);
      return folders.map((folder) => ({
        name: folder.name,
        files: folder.files,
        read: (options) => read(folder, options),
      }));
    },
  };
}
