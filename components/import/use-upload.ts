import { useRef, useState } from 'react';
import { messageOf } from '@/lib/domain/errors';
import type { TableOptions } from '@/lib/importers/format';
import type { ImportResult } from '@/lib/services/writing/import/import';
import type { UploadPreview } from '@/lib/services/writing/upload/types';
import { formatCount, plural } from '@/lib/view/format';
import type { PickedFile } from './picked-files';
import { requestImport, requestPreview } from './send-upload';

/** What is under way. `share` is absent where it cannot be told. */
interface Activity {
  text: string;
  share?: number;
}

const TYPING_PAUSE_MS = 300;

/** `part` is a new look at some of the files. */
function merged(whole: UploadPreview, part: UploadPreview): UploadPreview {
  const renewed = new Set([...part.sources, ...part.skipped].map(({ name }) => name));
  const isKept = ({ name }: { name: string }) => !renewed.has(name);
  return {
    sources: [...whole.sources.filter(isKept), ...part.sources],
    skipped: [...whole.skipped.filter(isKept), ...part.skipped],
  };
}

/** The steps of an upload: pick, preview, adjust, import. */
export function useUpload(tz: string) {
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [choices, setChoices] = useState(new Map<string, TableOptions>());
  const [preview, setPreview] = useState<UploadPreview | null>(null);
  const [result, setResult] = useState<ImportResult | null>(null);
  const [activity, setActivity] = useState<Activity | null>(null);
  const [isImporting, setImporting] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const current = useRef<AbortController>(null);
  /** The tables whose choices have changed since their preview. */
  const stale = useRef(new Set<string>());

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
    stale.current.clear();
    return step('Looking at the files', async (signal) => {
      const picked = await picking;
      signal.throwIfAborted();
      if (picked.length === 0) throw new Error('There is no file here that could hold results.');
      setFiles(picked);
      setPreview(await requestPreview(picked, { tz }, { signal, onSent: onSent('Looking at the files') }));
    });
  }

  function adjust(name: string, choice: TableOptions) {
    const all = new Map(choices).set(name, choice);
    setChoices(all);
    stale.current.add(name);
    return step('Reading the table again', async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      const tables = files.filter(({ path }) => stale.current.has(path));
      // A table inside a zip can only be sent with it.
      const sent = tables.length === stale.current.size ? tables : files;
      const options = { tz, tables: Object.fromEntries(all) };
      const part = await requestPreview(sent, options, { signal, onSent: onSent('Reading the table again') });
      stale.current.clear();
      setPreview((whole) => whole && merged(whole, part));
    });
  }

  async function start() {
    setImporting(true);
    await step('Sending the files', async () => {
      const options = { tz, tables: Object.fromEntries(choices) };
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
