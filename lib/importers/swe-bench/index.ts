import { existsSync } from 'node:fs';
import path from 'node:path';
import { greatest } from 'd3-array';
import { groupBy } from '@/lib/domain/group-by';
import { type Folder, filesByRoot, folderOf, parentOf } from '../finding/folders';
import { folderName } from '../finding/layout';
import { jsonHead } from '../finding/recognise';
import { baseName, headText, listFiles } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { type Evaluation, readEvaluation } from './read';

/** The harness keeps an instance's files in `logs/run_evaluation/RUN/MODEL/INSTANCE`. */
const INSTANCE_FILE = /^(?:report\.json|patch\.diff|run_instance\.log)$/;
const IN_LOGS = /\/run_evaluation\/[^/]+\/[^/]+$/;
const RUN_REPORT = /^\s*\{\s*"total_instances"\s*:\s*\d+\s*,\s*"(?:submitted|completed)_instances"/;

const nameOf = (slashed: string) => path.posix.basename(slashed);
/** The harness calls a run's report `MODEL.RUN.json`. */
const reportNameOf = (logs: string) => `${nameOf(logs)}.${nameOf(parentOf(logs))}.json`;

async function isRunReport(file: InputFile): Promise<boolean> {
  const { text, keys } = await jsonHead(file);
  if (!text.includes('"total_instances"')) return false;
  return RUN_REPORT.test(text) || (text.includes('"resolved_instances"') && keys().has('resolved_ids'));
}

/** The folders that hold one model's instances in one run. */
async function logFolders(files: InputFile[]): Promise<Map<string, Folder>> {
  const roots = new Set<string>();
  for (const file of files.filter((one) => INSTANCE_FILE.test(baseName(one)))) {
    const root = parentOf(folderOf(file));
    if (roots.has(root)) continue;
    if (IN_LOGS.test(root) || (baseName(file) === 'report.json' && (await headText(file)).includes('"patch_is_None"')))
      roots.add(root);
  }
  return filesByRoot(files, roots);
}

/** What lies at `place`, as seen from the folder of `near`, whether or not the user named it. */
async function filesAt(near: InputFile, place: string): Promise<InputFile[]> {
  const found = existsSync(place) ? await listFiles([place]) : [];
  const named = (file: InputFile) =>
    path.posix.join(parentOf(near.name), path.posix.relative(folderOf(near), file.name));
  return found.map((file) => Object.assign(file, { name: named(file) }));
}

/** Where the harness puts the logs of a report, for each dot that may part the model from the run. */
function placesOfLogs(report: InputFile): string[] {
  const stem = baseName(report).replace(/\.json$/, '');
  return [...stem.matchAll(/(?<=[^.])\.(?=[^.])/g)].map(
    ({ index }) => `${folderOf(report)}/logs/run_evaluation/${stem.slice(index + 1)}/${stem.slice(0, index)}`,
  );
}

function sourceOf(report: InputFile | null, root: string | null, logs: Folder, metadata?: InputFile): Source {
  const evaluation: Evaluation = {
    ...{ report, metadata },
    names: root === null ? null : { model: nameOf(root), run: nameOf(parentOf(root)) },
    instances: new Map(),
  };
  const unread: InputFile[] = [];
  const files = [report, metadata].filter((file) => !!file);
  for (const [name, file] of logs) {
    const [instance = '', base = '', deeper] = name.split('/');
    if (deeper || !INSTANCE_FILE.test(base)) unread.push(file);
    else {
      files.push(file);
      evaluation.instances.set(instance, (evaluation.instances.get(instance) ?? new Map()).set(base, file));
    }
  }
  const [first] = logs.values();
  const folder = root && first ? folderName(root, first) : '';
  const source: Source = {
    name: report?.name ?? folder,
    files,
    read: (options) => readEvaluation(evaluation, options),
  };
  if (!report && !IN_LOGS.test(root!))
    source.skip = "these SWE-bench logs lack the run's report, which alone tells how many instances there were";
  return { ...source, unread };
}

export default {
  id: 'swe-bench',
  async find(files) {
    const folders = await logFolders(files);
    const reports: InputFile[] = [];
    for (const file of files)
      if (!folders.has(parentOf(folderOf(file))) && (await isRunReport(file))) reports.push(file);
    const byName = groupBy(files, baseName);
    const lone = new Set(reports);
    const sources: Source[] = [];
    const add = async (report: InputFile | null, root: string, logs: Folder) => {
      const place = `${parentOf(root)}/run.json`;
      const [metadata] = IN_LOGS.test(root) ? await filesAt(report ?? [...logs.values()][0]!, place) : [];
      sources.push(sourceOf(report, root, logs, metadata));
    };
    for (const [root, logs] of folders) {
      const home = /^(.*)\/logs\/run_evaluation\/[^/]+\/[^/]+$/.exec(root)?.[1];
      const nearness = (file: InputFile) => -path.posix.relative(folderOf(file), root).split('/').length;
      const [beside] = home ? await filesAt([...logs.values()][0]!, `${home}/${reportNameOf(root)}`) : [];
      const namesakes = byName.get(reportNameOf(root)) ?? [];
      const report = beside
        ? (namesakes.find((file) => file.path === beside.path) ?? beside)
        : greatest(namesakes, nearness);
      if (report) lone.delete(report);
      await add(report ?? null, root, logs);
    }
    for (const report of lone) {
      const root = placesOfLogs(report).find((place) => existsSync(place));
      const logs = root && filesByRoot(await filesAt(report, root), new Set([root])).get(root);
      if (logs) await add(report, root, logs);
      else sources.push(sourceOf(report, null, new Map()));
    }
    return sources;
  },
} satisfies Format;
