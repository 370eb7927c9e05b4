import path from 'node:path';
import { folderName, slashedPath, stampIn } from '../finding/layout';
import { baseName, headText } from '../finding/tree';
import type { InputFile } from '../format';
import { isObject, tryParseJson } from '../parsing/json';
import { entryOf } from '../recording/tally';
import { isSummary } from './summary';

/** A file at `<part>/<model>/<stem>.<extension>`. */
export interface ModelFile {
  file: InputFile;
  model: string;
  stem: string;
}

export interface RunFolder {
  name: string;
  /** The time in the folder's name, which users may change. */
  stamp: string | null;
  files: InputFile[];
  /** These two are oldest first. */
  configs: InputFile[];
  summaries: InputFile[];
  /** The times of all summaries, those of custom summarizers too. */
  endings: string[];
  predictions: ModelFile[];
  results: ModelFile[];
  infer_status: ModelFile[];
  evalLogs: ModelFile[];
}

// A model's name may hold one slash.
const MODEL_FILE = /^(.*)\/(predictions|results|infer_status)\/([^/]+(?:\/[^/]+)?)\/([^/]+)\.jsonl?$/;
const LOG = /^(.*)\/logs\/(infer|eval)\/([^/]+(?:\/[^/]+)?)\/([^/]+)\.out$/;
const CONFIG = /^(.*)\/configs\/\d{8}_\d{6}(?:_\d+)?\.py$/;
const SUMMARY = /^(.*)\/summary\/((?:summary_)?\d{8}_\d{6}.*|[^/]+)$/;
const SIDE_FILE = /^(.*)\/(?:infer_heartbeat|configs\/__pycache__\/[^/]+)$/;
const PREDICTIONS = /^\s*\{\s*(?:"\d+":\s*\{|"idx":)[\s\S]*"(?:origin_prompt|in-context examples|label: [^"]*)":/;
const DETAILS = /"details":\s*[[{][\s\S]*"(?:origin_prediction|example_abbr|origin_prompt|prompt)":/;
const SUMMARY_FORMS = ['.csv', '.tsv', '.txt', '.md'];

function emptyFolder(name: string, stamp: string | null): RunFolder {
  const lists = {
    configs: [],
    summaries: [],
    endings: [],
    predictions: [],
    results: [],
    infer_status: [],
    evalLogs: [],
  };
  return { name, stamp, files: [], ...lists };
}

/** Each summary is written as CSV, text and Markdown: one list for each, the best form first. */
async function summariesAmong(files: InputFile[]): Promise<InputFile[][]> {
  const forms = new Map<string, InputFile[]>();
  for (const extension of SUMMARY_FORMS) {
    for (const file of files) {
      if (!file.path.toLowerCase().endsWith(extension)) continue;
      if (!extension.endsWith('sv') && !/summary/i.test(baseName(file))) continue;
      if (isSummary(await headText(file))) entryOf(forms, file.path.slice(0, -extension.length), () => []).push(file);
    }
  }
  return [...forms.keys()].sort().map((stem) => forms.get(stem)!);
}

function holdsOnlyScores(head: string): boolean {
  const parsed = tryParseJson(head);
  const values = 'value' in parsed && isObject(parsed.value) ? Object.values(parsed.value) : [];
  return values.length > 0 && values.every((value) => typeof value === 'number');
}

async function isOpenCompass(folder: RunFolder): Promise<boolean> {
  if (folder.summaries.length > 0) return true;
  for (const file of folder.configs) if (/^\w+ ?= ?/m.test(await headText(file))) return true;
  for (const { file } of folder.predictions) if (PREDICTIONS.test(await headText(file))) return true;
  for (const { file } of folder.results) {
    const head = await headText(file);
    // Bare scores could be any script's, so they count only in a folder that is named as OpenCompass names them.
    if (DETAILS.test(head) || (folder.stamp !== null && holdsOnlyScores(head))) return true;
  }
  return false;
}

export async function findRunFolders(files: InputFile[]): Promise<RunFolder[]> {
  const folders = new Map<string, RunFolder>();
  const summaryFiles = new Map<RunFolder, InputFile[]>();
  for (const file of files) {
    const location = slashedPath(file);
    const patterns = [MODEL_FILE, LOG, CONFIG, SUMMARY, SIDE_FILE];
    const pattern = patterns.find((candidate) => candidate.test(location));
    if (!pattern) continue;
    const [, root = '', part = '', model = '', stem = ''] = pattern.exec(location)!;
    const folder = entryOf(folders, root, () =>
      emptyFolder(folderName(root, file), stampIn(path.posix.basename(root))),
    );
    if (pattern === SUMMARY) {
      entryOf(summaryFiles, folder, () => []).push(file);
      const stamp = stampIn(part.split('/')[0]!);
      if (stamp === null) continue;
      folder.endings.push(stamp);
    } else if (pattern === CONFIG) folder.configs.push(file);
    else if (pattern === LOG && part === 'eval') folder.evalLogs.push({ file, model, stem });
    else if (pattern === MODEL_FILE) folder[part as 'results'].push({ file, model, stem });
    folder.files.push(file);
  }

  const found: RunFolder[] = [];
  for (const folder of folders.values()) {
    for (const forms of await summariesAmong(summaryFiles.get(folder) ?? [])) {
      const renamed = !folder.files.includes(forms[0]!);
      if (renamed && folder.results.length + folder.predictions.length === 0) continue;
      folder.summaries.push(forms[0]!);
      if (renamed) folder.files.push(...forms);
    }
    if (await isOpenCompass(folder)) found.push(folder);
  }

  const claimed = new Set(found.flatMap((folder) => folder.files));
  for (const forms of await summariesAmong(files.filter((file) => !claimed.has(file)))) {
    found.push({ ...emptyFolder(forms[0]!.name, null), files: forms, summaries: [forms[0]!] });
  }
  return found;
}
