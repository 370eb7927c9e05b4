import path from 'node:path';
import { folderName, slashedPath, stampIn } from '../finding/layout';
import { headText } from '../finding/tree';
import type { InputFile } from '../format';
import { entryOf } from '../recording/tally';

/** A file at `<part>/<model>/<stem>.jsonl`. The oldest versions have no folder for the model. */
export interface RowsFile {
  file: InputFile;
  model: string | null;
  stem: string;
}

export interface RunFolder {
  name: string;
  /** The time in the folder's name, which users may change. */
  stamp: string | null;
  files: InputFile[];
  configs: InputFile[];
  reports: InputFile[];
  predictions: RowsFile[];
  reviews: RowsFile[];
  log?: InputFile;
  progress?: InputFile;
}

const ROWS = /^(.*)\/(predictions|reviews)\/(?:([^/]+)\/)?((?:[^/]+\/)?[^/]+)\.jsonl(\.[^/]+)?$/;
const REPORT = /^(.*)\/reports\/(?:[^/]+\/){0,2}[^/]+\.(json|html|png|csv|md)$/;
const CONFIG = /^(.*)\/configs\/task_(?:output_)?config[^/]*\.ya?ml$/;
const LOG = /^(.*)\/logs\/eval_log\.log$/;
const PROGRESS = /^(.*)\/progress\.json$/;

const hasKeys = (head: string, ...keys: string[]) => keys.every((key) => head.includes(`"${key}":`));

function isReport(head: string): boolean {
  if (!/^\s*\{/.test(head)) return false;
  return (
    (hasKeys(head, 'dataset_name', 'model_name', 'metrics') &&
      (hasKeys(head, 'categories', 'subsets') || hasKeys(head, 'dataset_pretty_name'))) ||
    hasKeys(head, 'name', 'metric', 'score', 'category', 'subset')
  );
}

/** Also true of a report that was cut short. */
const startsAsReport = (head: string) => isReport(head) || /^\s*\{[^{]*"dataset_name":/.test(head);

const isRows = (head: string) =>
  hasKeys(head, 'index', 'sample_score') ||
  hasKeys(head, 'index', 'model_output', 'choices') ||
  hasKeys(head, 'answer_id', 'model_spec');

async function isEvalScope(folder: RunFolder): Promise<boolean> {
  for (const file of folder.configs)
    if (/^(?:dataset_args|eval_backend|dataset_hub):/m.test(await headText(file))) return true;
  for (const file of folder.reports) if (isReport(await headText(file))) return true;
  for (const { file } of [...folder.reviews, ...folder.predictions]) if (isRows(await headText(file))) return true;
  return false;
}

function emptyFolder(name: string, stamp: string | null): RunFolder {
  return { name, stamp, files: [], configs: [], reports: [], predictions: [], reviews: [] };
}

export async function findRunFolders(files: InputFile[]): Promise<RunFolder[]> {
  const folders = new Map<string, RunFolder>();
  const found: RunFolder[] = [];
  for (const file of files) {
    const location = slashedPath(file);
    const pattern = [ROWS, REPORT, CONFIG, LOG, PROGRESS].find((candidate) => candidate.test(location));
    if (!pattern) continue;
    const [, root = '', part, model = null, stem = '', leftover] = pattern.exec(location)!;
    const folder = entryOf(folders, root, () =>
      emptyFolder(folderName(root, file), stampIn(path.posix.basename(root))),
    );
    if (pattern === ROWS && !leftover) folder[part as 'reviews'].push({ file, model, stem });
    else if (pattern === REPORT && part === 'json') folder.reports.push(file);
    else if (pattern === CONFIG) folder.configs.push(file);
    else if (pattern === LOG) folder.log = file;
    else if (pattern === PROGRESS) folder.progress = file;
    folder.files.push(file);
  }
  for (const folder of folders.values()) {
    if (!(await isEvalScope(folder))) continue;
    // Any folder may be called `reports`. With nothing else of a run beside it, only the reports in it are claimed.
    const isRun = folder.configs.length + folder.reviews.length + folder.predictions.length > 0;
    if (!isRun) {
      const own: InputFile[] = [];
      for (const file of folder.reports) if (startsAsReport(await headText(file))) own.push(file);
      folder.files = folder.files.filter((file) => own.includes(file) || !/\.(?:json|csv)$/.test(file.path));
      folder.reports = own;
    }
    found.push(folder);
  }

  const claimed = new Set(found.flatMap((folder) => folder.files));
  for (const file of files) {
    if (claimed.has(file) || !/\.json$/i.test(file.path) || !isReport(await headText(file))) continue;
    found.push({ ...emptyFolder(file.name, null), files: [file], reports: [file] });
  }
  return found;
}
