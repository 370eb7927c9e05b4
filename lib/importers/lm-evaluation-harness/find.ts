import path from 'node:path';
import { jsonHead, skippedSource } from '../finding/recognise';
import { baseName, siblingsOf } from '../finding/tree';
import type { InputFile, Source } from '../format';

const STAMP = /_(\d{4}-\d\d-\d\dT\d\d[-:_]\d\d[-:_]\d\d(?:\.\d+)?)\.jsonl?$/;
const SAMPLES_NAME = /^samples_(.+?)(?:_\d{4}-\d\d-\d\dT[-:_.\d]+)?\.jsonl?$/;
const WRITE_OUT_NAME = /^(.+)_write_out_info\.json$/;
const HARNESS_WORDS = /_stderr(?:,[^"]*)?"\s*:|,none"\s*:|"bootstrap_iters"|"n-shot"|"group_subtasks"/;

export interface RunFiles {
  results: InputFile;
  /** The files that may hold this run's samples. */
  samples: InputFile[];
  /** No other results in the folder could own a samples file that names only its task. */
  alone: boolean;
}

type Role = 'results' | 'samples';

export const stampOf = (file: InputFile) => STAMP.exec(baseName(file))?.[1];

async function roleOf(file: InputFile): Promise<Role | null> {
  const base = baseName(file);
  if (WRITE_OUT_NAME.test(base) || (SAMPLES_NAME.test(base) && stampOf(file))) return 'samples';
  const { text, keys } = await jsonHead(file);
  if (/^\s*(?:\[\s*)?\{\s*"doc_id"\s*:\s*\d+\s*,\s*"doc"\s*:/.test(text)) return 'samples';
  const named = base.startsWith('results_') && stampOf(file) !== undefined;
  if (!named && !HARNESS_WORDS.test(text) && !text.includes('"versions"')) return null;
  const found = keys();
  // lighteval writes files of the same name and nearly the same shape, with metrics of its own.
  if (found.has('config_general')) return null;
  if (found.has('results')) return found.get('results') === 'object' ? 'results' : null;
  // With sorted keys, the results may lie beyond the head. A file with the right name and no keys at all is damaged.
  return (found.has('config') && found.has('configs')) || (named && found.size === 0) ? 'results' : null;
}

/** Pairs results with samples. The whole folder counts, so that naming one file gives the same report as naming all. */
export async function findRuns(files: InputFile[]): Promise<{ runs: RunFiles[]; strays: Source[] }> {
  const folders = new Map<string, Map<string, { file: InputFile; role: Role }>>();
  for (const file of files) {
    const role = await roleOf(file);
    if (role === null) continue;
    const folder = path.dirname(file.path);
    folders.set(folder, (folders.get(folder) ?? new Map()).set(file.path, { file, role }));
  }

  const runs: RunFiles[] = [];
  const strays: Source[] = [];
  for (const given of folders.values()) {
    const all = new Map(given);
    for (const file of siblingsOf([...given.values()][0]!.file, (base) => /\.jsonl?$/.test(base))) {
      const role = given.has(file.path) ? null : await roleOf(file);
      if (role !== null) all.set(file.path, { file, role });
    }
    const withRole = (wanted: Role) => [...all.values()].flatMap(({ file, role }) => (role === wanted ? file : []));
    const paired = pair(withRole('results'), withRole('samples'));
    const namesResults = [...given.values()].some(({ role }) => role === 'results');
    runs.push(
      ...paired.filter((run) => (namesResults ? [run.results] : run.samples).some((file) => given.has(file.path))),
    );

    const owned = new Set(paired.flatMap((run) => run.samples));
    for (const { file, role } of given.values()) {
      if (role !== 'samples' || owned.has(file)) continue;
      strays.push(skippedSource(file, 'lm-evaluation-harness samples without their results file', safeName(file)));
    }
  }
  return { runs, strays };
}

function pair(results: InputFile[], samples: InputFile[]): RunFiles[] {
  const byStamp = new Map(results.flatMap((file) => stampOf(file) ?? []).map((stamp) => [stamp, [] as InputFile[]]));
  const loose: InputFile[] = [];
  for (const file of samples) (byStamp.get(stampOf(file) ?? '') ?? loose).push(file);
  const unstamped = results.filter((file) => !stampOf(file)).length;
  return results.map((file) => {
    const own = byStamp.get(stampOf(file) ?? '');
    return { results: file, samples: own ?? loose, alone: own !== undefined || unstamped === 1 };
  });
}

/** 0.4.0 to 0.4.2 put the model's arguments, keys included, in the names of samples files. */
function safeName(file: InputFile): string {
  const base = baseName(file);
  const plain = SAMPLES_NAME.test(base) || WRITE_OUT_NAME.test(base);
  return plain ? file.name : path.posix.join(path.posix.dirname(file.name), '<model arguments>_<task>.jsonl');
}

/** Gives each task its samples file. Where two could be meant, it gets neither. */
export function samplesByTask(run: RunFiles, modelArgs: string): (task: string) => InputFile | undefined {
  // Releases differ in which characters of the arguments they replace.
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const byTask = new Map<string, InputFile | undefined>();
  const byArguments = new Map<string, InputFile>();
  for (const file of run.samples) {
    const base = baseName(file);
    const task = (SAMPLES_NAME.exec(base) ?? WRITE_OUT_NAME.exec(base))?.[1];
    if (task === undefined) byArguments.set(letters(base.replace(/\.jsonl?$/, '')), file);
    else if (run.alone) byTask.set(task, byTask.has(task) ? undefined : file);
  }
  return (task) => byArguments.get(letters(modelArgs + task)) ?? byTask.get(task);
}
