import { useRef, useState } from 'react';
import { messageOf } from '@/lib/domain/errors';
import type { TableOptions } from '@/lib/importers/format';
import type { UploadPreview } from '@/lib/services/writing/upload/types';
import { formatCount, plural } from '@/lib/view/format';
import type { PickedFile } from './picked-files';
import { requestImport, requestPreview } from './send-upload';
import { useKeptResult } from './use-kept-result';

/** What is under way. `share` is absent where it cannot be told. */
interface Activity {
  text: string;
  share?: number;
}

const TYPING_PAUSE_MS = 300;

const isTable = ({ format }: { format: string }) => format === 'table';

/** A choice for one table may join it to another, or make it supersede one, so all are looked at together. */
function tablesOf({ sources, skipped }: UploadPreview): string[] {
  return [
    ...sources
      .filter(isTable)
      .flatMap(({ name, tables }) => (tables.length > 0 ? tables.map(({ file }) => file) : name)),
    ...skipped.flatMap(({ table }) => table?.file ?? []),
  ];
}

/** `part` is a new look at the tables. */
function merged(whole: UploadPreview, part: UploadPreview): UploadPreview {
  return {
    sources: [...whole.sources.filter((source) => !isTable(source)), ...part.sources],
    skipped: [...whole.skipped.filter(({ table }) => !table), ...part.skipped],
  };
}

/** The steps of an upload: pick, preview, adjust, import. */
export function useUpload(tz: string) {
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [choices, setChoices] = useState(new Map<string, TableOptions>());
  const [preview, setPreview] = useState<UploadPreview | null>(null);
  const [result, setResult] = useKeptResult();
  const [activity, setActivity] = useState<Activity | null>(null);
  const [isImporting, setImporting] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const current = useRef<AbortController>(null);

  const optionsWith = (tables: typeof choices) => ({ tz, advice: 'page' as const, tables: Object.fromEntries(tables) });
  const onSent = (next: string) => (share: number) =>
    setActivity(share < 1 ? { text: 'Sending the files', share } : { text: next });

  /** A later step takes over from one that is still under way. */
  async function step(text: string, work: (signal: AbortSignal) => Promise<void>) {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setError(null);
    setActivity({ text });
    await work(signal).catch((failure) => signal.aborted || setError(messageOf(failure)));
    if (!signal.aborted) setActivity(null);
  }

  function pick(picking: Promise<PickedFile[]>) {
    setPreview(null);
    setResult(null);
    setChoices(new Map());
    return step('Looking at the files', async (signal) => {
      const picked = await picking;
      signal.throwIfAborted();
      if (picked.length === 0) throw new Error('There is no file here that could hold results.');
      setFiles(picked);
      setPreview(
        await requestPreview(picked, optionsWith(new Map()), { signal, onSent: onSent('Looking at the files') }),
      );
    });
  }

  function adjust(name: string, choice: TableOptions) {
    const all = new Map(choices).set(name, choice);
    setChoices(all);
    return step('Reading the table again', async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      const names = new Set(preview ? tablesOf(preview) : []);
      const tables = files.filter(({ path }) => names.has(path));
      // A table inside a zip can only be sent with it.
      const sent = tables.length === names.size ? tables : files;
      const part = await requestPreview(sent, optionsWith(all), { signal, onSent: onSent('Reading the table again') });
      setPreview((whole) => (whole && sent === tables ? merged(whole, part) : part));
    });
  }

  async function start() {
    setImporting(true);
    await step('Sending the files', async () => {
      const options = optionsWith(choices);
      const outcome = await requestImport(files, options, onSent('Importing'), ({ name, index, sources, samples }) =>
        setActivity({
          text: `Importing ${name} (${formatCount(index)} of ${formatCount(sources)}), ${plural(samples, 'sample')} so far`,
          share: sources > 1 ? (index - 1) / sources : undefined,
        }),
      );
      setPreview(null);
      setResult(outcome);
    });
    setImporting(false);
  }

  return { preview, result, choices, activity, isImporting, error, pick, adjust, start };
}
