import path from 'node:path';
import { jsonHead, skippedSource } from '../finding/recognise';
import { siblingsOf } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { entryOf } from '../recording/tally';
import { readEvaluation } from './read';

const STRAY = 'Every Eval Ever samples without their results file. Import the two together';

async function roleOf(file: InputFile): Promise<{ role: 'results' | 'samples'; text: string } | null> {
  const { text, keys } = await jsonHead(file);
  if (!text.includes('"evaluation_id"') && !text.includes('"evaluation_results"')) return null;
  if (!text.includes('"schema_version"') && !text.includes('"metric_config"')) return null;
  if (/\.jsonl$/i.test(file.name)) return text.includes('"sample_id"') ? { role: 'samples', text } : null;
  const found = keys();
  const isResults =
    found.has('evaluation_results') || found.has('model_info') || text.includes('"retrieved_timestamp"');
  return isResults && /^\s*\{/.test(text) ? { role: 'results', text } : null;
}

/** `ID.json` has its samples in `ID_samples.jsonl`, or in the file that it names. */
function samplesNames(file: InputFile, text: string): string[] {
  const stem = path.posix.basename(file.name).replace(/\.json$/i, '');
  const stated = /"file_path"\s*:\s*"(?:[^"]*\/)?([^"/]+\.jsonl)"/.exec(text)?.[1];
  return [...(stated ? [stated] : []), `${stem}_samples.jsonl`, `${stem}.jsonl`];
}

export default {
  id: 'every-eval-ever',
  async find(files) {
    const byName = new Map(files.map((file) => [file.name, file]));
    const listed = new Map<string, InputFile[]>();
    const sources: Source[] = [];
    const strays = new Set<InputFile>();
    for (const file of files) {
      const found = await roleOf(file);
      if (found?.role === 'samples') strays.add(file);
      if (found?.role !== 'results') continue;
      const folder = path.posix.dirname(file.name);
      const beside = entryOf(listed, path.dirname(file.path), () =>
        siblingsOf(file, (base) => base.endsWith('.jsonl')),
      );
      const samples = samplesNames(file, found.text)
        .map((base) => path.posix.join(folder, base))
        .map((name) => byName.get(name) ?? beside.find((sibling) => sibling.name === name))
        .find(Boolean);
      sources.push({
        name: file.name,
        files: samples ? [file, samples] : [file],
        read: ({ tz }) => readEvaluation(file, samples, tz),
      });
    }
    for (const file of sources.flatMap((source) => source.files)) strays.delete(file);
    return [...sources, ...[...strays].map((file) => skippedSource(file, STRAY))];
  },
} satisfies Format;
