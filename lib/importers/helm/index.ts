import path from 'node:path';
import { folderName, slashedPath } from '../finding/layout';
import { baseName, headText, siblingsOf } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { entryOf } from '../recording/tally';
import { readRun } from './read';

/** The files of a run that are read, each with how it begins. */
const PARTS = new Map([
  ['run_spec.json', /"(?:scenario|adapter)_spec"/],
  ['scenario_state.json', /^\s*\{\s*"adapter_spec"/],
  ['stats.json', /^\s*\[\s*\{\s*"name"\s*:\s*\{\s*"name"/],
  ['per_instance_stats.json', /"train_trial_index"/],
]);
const UNREAD = /^(?:scenario|instances|display_predictions|display_requests)\.json$/;
/** What `helm-summarize` writes beside a suite's runs, and what lies beside `runs` itself. */
const IN_SUITE =
  /^(?:(?:runs|run_specs|runs_to_run_suites|groups|groups_metadata|summary|costs|schema)\.json$|(?:groups|eval_cache)\/)/;
const IN_OUTPUT = /^(?:scenarios|scenario_instances|releases)\//;

const folderOf = (file: InputFile) => path.posix.dirname(slashedPath(file));

function runSource(folder: string, given: InputFile[]): Source {
  const named = new Set(given.map(baseName));
  const files = [...given, ...siblingsOf(given[0]!, (base) => PARTS.has(base) && !named.has(base))];
  const [spec, state, stats, instances] = [...PARTS.keys()].map((base) =>
    files.find((file) => baseName(file) === base),
  );
  const name = folderName(folder, given[0]!);
  if (spec && stats) return { name, files, read: () => readRun({ spec, stats, state, instances }) };
  const skip = spec
    ? 'a HELM run without its stats.json, so it may not have finished'
    : 'a HELM run without its run_spec.json, which names the model and the scenario. Import the two together';
  return { name, files, skip, async *read() {} };
}

/** Summaries repeat the runs' figures, and downloaded datasets are no results. Neither may be taken for a table. */
function byProducts(files: InputFile[], runFolders: string[]): Source[] {
  const suites = new Set(runFolders.map((folder) => path.posix.dirname(folder)));
  const outputs = new Set([...suites].flatMap((suite) => /^(.*)\/runs\/[^/]+$/.exec(suite)?.[1] ?? []));
  const places = [
    ...[...suites].map((root) => ({ root, names: IN_SUITE, skip: "HELM's summaries and caches" })),
    ...[...outputs].map((root) => ({ root, names: IN_OUTPUT, skip: "HELM's datasets and releases" })),
  ];
  return places.flatMap(({ root, names, skip }) => {
    const own = files.filter((file) => {
      const full = slashedPath(file);
      return full.startsWith(`${root}/`) && names.test(full.slice(root.length + 1));
    });
    if (own.length === 0) return [];
    return { name: folderName(root, own[0]!), files: own, skip: `${skip} are passed over`, async *read() {} };
  });
}

export default {
  id: 'helm',
  async find(files) {
    const byFolder = new Map<string, InputFile[]>();
    const runFolders = new Set<string>();
    for (const file of files) {
      const start = PARTS.get(baseName(file));
      if (start || UNREAD.test(baseName(file))) entryOf(byFolder, folderOf(file), () => []).push(file);
      if (start && !runFolders.has(folderOf(file)) && start.test(await headText(file))) runFolders.add(folderOf(file));
    }
    const folders = [...runFolders];
    return [...folders.map((folder) => runSource(folder, byFolder.get(folder)!)), ...byProducts(files, folders)];
  },
} satisfies Format;
