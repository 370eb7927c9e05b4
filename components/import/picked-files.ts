import { HIDDEN_RESULTS } from '@/lib/domain/frameworks';

export interface PickedFile {
  /** Relative to what was dropped or chosen. */
  path: string;
  file: File;
}

/** Hidden files, packages and model weights lie beside results, and need not leave the machine. */
const NOT_RESULTS = /^\.|^node_modules$|\.(?:safetensors|bin|pt|pth|ckpt|gguf|onnx|npy|npz|pkl|arrow)$/i;

const mayHoldResults = (name: string) => !NOT_RESULTS.test(name) || HIDDEN_RESULTS.includes(name);

export function chosenFiles(files: FileList | null): PickedFile[] {
  const picked = [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return picked.filter(({ path }) =>
    path
      .slice(path.indexOf('/') + 1)
      .split('/')
      .every(mayHoldResults),
  );
}

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  for (;;) {
    // A reader gives a hundred or so entries at a time.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    for (const child of entries) if (mayHoldResults(child.name)) found.push(await filesUnder(child));
  }
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesUnder))).flat() : chosenFiles(files);
}
