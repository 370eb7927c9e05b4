import { jsonHead, skippedSource } from '../finding/recognise';
import { baseName } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { isZip } from '../parsing/zip';
import { type Log, openEvalLog, openJsonLog } from './log';
import { readLog } from './read';

const MANIFESTS = new Set(['logs.json', 'listing.json', 'eval-set.json']);

async function sourceOf(file: InputFile): Promise<Source | null> {
  const source = (open: (file: InputFile) => Promise<Log>): Source => ({
    name: file.name,
    files: [file],
    async *read({ tz }) {
      const log = await open(file);
      try {
        yield* readLog(log, file.name, tz);
      } finally {
        log.close();
      }
    },
  });

  if (file.name.endsWith('.zip')) {
    const head = await file.head().catch(() => Buffer.alloc(0));
    return isZip(head) && head.toString('latin1', 30, 49) === '_journal/start.json' ? source(openEvalLog) : null;
  }
  if (file.name.endsWith('.eval')) {
    // Other tools use the extension for plain text.
    const start = (await file.head().catch(() => Buffer.alloc(0))).toString('latin1', 0, 2);
    return start === 'PK' || start === '' ? source(openEvalLog) : null;
  }
  const { text, keys } = await jsonHead(file);
  if (!/"(?:task|task_id)"\s*:/.test(text) && !text.includes('"sample_ids"')) return null;
  if (text.includes('"eval"') && keys().has('eval') && /"(?:run_id|task_id|created)"\s*:/.test(text))
    return source(openJsonLog);
  const isManifest = MANIFESTS.has(baseName(file)) && text.includes('"task_id"');
  return isManifest ? skippedSource(file, 'a listing of Inspect logs, not a log') : null;
}

export default {
  id: 'inspect',
  async find(files) {
    const sources: Source[] = [];
    for (const file of files) {
      const source = await sourceOf(file);
      if (source) sources.push(source);
    }
    // Of two logs of one job, the later import counts. Names begin with the time, and `x-scored` must follow `x`.
    const stem = (source: Source) => source.name.replace(/\.\w+$/, '');
    return sources.sort((a, b) => (stem(a) < stem(b) ? -1 : Number(stem(a) > stem(b))));
  },
} satisfies Format;
