import path from 'node:path';
import { Problem } from '@/lib/domain/errors';
import type { JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asText } from '../parsing/json';
import { entryOf } from '../recording/tally';
import { benchmarkArgs, datasetsIn, modelIn } from './config';
import type { RunFolder } from './find';
import type { Report } from './report';

export interface SubsetFiles {
  predictions?: InputFile;
  reviews?: InputFile;
}

/** All that a run folder holds on one model and dataset. */
export interface DatasetPlan {
  name: string;
  /** The name in the configuration, which early versions do not use for files. */
  key: string;
  config: JsonObject;
  report?: Report;
  subsets: Map<string, SubsetFiles>;
}

export interface ModelPlan {
  system: string;
  /** Those of resumed runs last. */
  configs: JsonObject[];
  datasets: DatasetPlan[];
  /** Rows that belong to no known dataset. */
  strays: InputFile[];
}

/** The report's subsets, else the configuration's. */
export function statedSubsets({ report, config, key }: DatasetPlan): string[] {
  const reported = report?.scores.flatMap(({ categories }) => categories.flatMap(({ subsets }) => subsets)) ?? [];
  const names = reported.filter((subset) => !subset.derived).map((subset) => subset.name);
  const configured = asArray(benchmarkArgs(config, key).subset_list).flatMap((name) => asText(name) ?? []);
  return [...new Set(names.length > 0 ? names : configured)];
}

function namesOf(config: JsonObject, key: string): string[] {
  return [key, path.posix.basename(asText(benchmarkArgs(config, key).dataset_id) ?? key)];
}

function planDatasets(configs: JsonObject[], reports: Report[]): DatasetPlan[] {
  const configOf = new Map(configs.flatMap((config) => datasetsIn(config).map((key) => [key, config])));
  const datasets = new Map<string, DatasetPlan>();
  for (const report of reports) {
    const keys = [...configOf.keys()];
    const key =
      keys.find((name) => name === report.dataset) ??
      keys.find((name) => namesOf(configOf.get(name)!, name).some((alias) => report.aliases.includes(alias))) ??
      report.dataset;
    const config = configOf.get(key) ?? configs.at(-1) ?? {};
    if (datasets.has(report.dataset))
      throw new Problem('invalid', `there are two reports on ${report.dataset} for one model`);
    datasets.set(report.dataset, { name: report.dataset, key, config, report, subsets: new Map() });
  }
  const reported = new Set([...datasets.values()].map(({ key }) => key));
  // A report under a name that no configuration has, such as a collection's, stands for one of those that it lists.
  const unnamed = [...reported].filter((key) => !configOf.has(key)).length;
  const resumed = configs.filter((config) => asText(config.use_cache));
  const pending = [...new Set((resumed.length > 0 ? resumed : configs).flatMap(datasetsIn))].filter(
    (key) => !reported.has(key),
  );
  const accounted = pending.length <= unnamed && resumed.length === 0;
  for (const key of accounted ? [] : pending) {
    if (!datasets.has(key)) datasets.set(key, { name: key, key, config: configOf.get(key)!, subsets: new Map() });
  }
  return [...datasets.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Both halves of `<dataset>_<subset>` may hold underscores, so names that are stated elsewhere come first. */
function locator(datasets: DatasetPlan[]): (stem: string) => [DatasetPlan, string] | undefined {
  const prefixes = datasets
    .flatMap((dataset) =>
      [dataset.name, ...(dataset.report?.aliases ?? namesOf(dataset.config, dataset.key))].map(
        (name) => [`${name}_`, dataset] as const,
      ),
    )
    .sort(([a], [b]) => b.length - a.length);
  const exact = new Map<string, [DatasetPlan, string]>();
  for (const [prefix, dataset] of prefixes)
    for (const subset of statedSubsets(dataset)) exact.set(prefix + subset, [dataset, subset]);
  return (stem) => {
    const [prefix, dataset] = prefixes.find(([start]) => stem.startsWith(start)) ?? [];
    return exact.get(stem) ?? (dataset && [dataset, stem.slice(prefix!.length) || 'default']);
  };
}

/** Reports name their model. Where two folders' reports give one name, the user told them apart by renaming the folders. */
function systemsByFolder(reports: Report[]): Map<string, string> {
  const named = new Map(
    reports.flatMap(({ model, modelFolder }) => (model && modelFolder ? [[modelFolder, model]] : [])),
  );
  const models = [...named.values()];
  return new Map([...named].filter(([, model]) => models.indexOf(model) === models.lastIndexOf(model)));
}

/** Sorts a run folder's reports and rows by model, dataset and subset. `fallback` names a model that no file does. */
export function planModels(
  folder: RunFolder,
  configs: JsonObject[],
  reports: Report[],
  fallback?: string,
): ModelPlan[] {
  const byFolder = systemsByFolder(reports);
  function systemOf(stated: string | null): string {
    const system =
      stated === null ? (configs.map(modelIn).find(Boolean) ?? fallback) : (byFolder.get(stated) ?? stated);
    if (!system) throw new Problem('invalid', `${folder.name}: no file names the model. Name it with --system.`);
    return system;
  }
  const ofReport = ({ model, modelFolder }: Report) =>
    model !== null && (modelFolder === null || byFolder.has(modelFolder)) ? model : systemOf(modelFolder);
  const ofConfig = (config: JsonObject) => systemOf(modelIn(config));
  const rows = (['predictions', 'reviews'] as const).flatMap((part) => folder[part].map((file) => ({ ...file, part })));
  const systems = new Set([
    ...reports.map(ofReport),
    ...configs.map(ofConfig),
    ...rows.map(({ model }) => systemOf(model)),
  ]);

  return [...systems].sort().map((system) => {
    const own = configs.filter((config) => ofConfig(config) === system);
    own.sort((a, b) => Number(Boolean(a.use_cache)) - Number(Boolean(b.use_cache)));
    const datasets = planDatasets(
      own,
      reports.filter((report) => ofReport(report) === system),
    );
    const locate = locator(datasets);
    const bare = new Map<string, DatasetPlan>();
    const strays: InputFile[] = [];
    for (const { file, model, stem, part } of rows) {
      if (systemOf(model) !== system) continue;
      const [dataset, subset] =
        datasets.length > 0
          ? (locate(stem) ?? [])
          : [entryOf(bare, stem, () => ({ name: stem, key: stem, config: {}, subsets: new Map() })), 'default'];
      if (dataset) entryOf(dataset.subsets, subset!, (): SubsetFiles => ({}))[part] = file;
      else strays.push(file);
    }
    return { system, configs: own, datasets: [...datasets, ...bare.values()], strays };
  });
}
