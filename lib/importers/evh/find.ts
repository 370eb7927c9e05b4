import { folderName, slashedPath } from '../finding/layout';
import { headText } from '../finding/tree';
import type { InputFile } from '../format';
import { entryOf } from '../recording/tally';

/** One scoring's files: a flat run's own folder, or one under a nested run's `scores`. */
export interface ScoreFiles {
  'metrics.json'?: InputFile;
  'score.json'?: InputFile;
  'predictions.jsonl'?: InputFile;
}

export interface RunFolder extends ScoreFiles {
  name: string;
  /** What a flat run's place says about its scoring: `judged/tone` for one in `runs-judged/tone`. */
  label: string;
  files: InputFile[];
  'run.json'?: InputFile;
  'outputs.jsonl'?: InputFile;
  'outputs/_rows.jsonl'?: InputFile;
  /** By item id. */
  outputs: Map<string, InputFile>;
  /** By folder name. */
  scores: Map<string, ScoreFiles>;
}

const SCORE_FILE = /^(.*)\/scores\/([^/]+@[^/]*)\/(metrics\.json|score\.json|predictions\.jsonl)$/;
const RUN_FILE = /^(.*?)\/(metrics\.json|run\.json|predictions\.jsonl|outputs\.jsonl|outputs\/_rows\.jsonl)$/;
const OUTPUT = /^(.*)\/outputs\/([^/]+)\.txt$/;

function labelOf(runFolder: string): string {
  return /(?:^|\/)runs-([^/]+(?:\/[^/]+){0,2}?)(?:\/runs)?\/[^/]+$/.exec(runFolder)?.[1] ?? '';
}

async function holds(file: InputFile | undefined, ...patterns: RegExp[]): Promise<boolean> {
  const head = file ? await headText(file) : '';
  return patterns.every((pattern) => pattern.test(head));
}

async function isRun(folder: RunFolder): Promise<boolean> {
  for (const file of [folder['metrics.json'], folder['run.json']]) {
    if (await holds(file, /"(?:config|system)_id":/, /"dataset_id":/, /"(?:run_id|fingerprint|adapter)":/)) return true;
  }
  for (const score of folder.scores.values())
    if (await holds(score['metrics.json'], /"primary_metric":/, /"scores":/)) return true;
  // Its rows still show a run whose record is damaged.
  return (
    folder['metrics.json'] !== undefined && holds(folder['predictions.jsonl'], /^\{"_(?:meta|extra)":/, /"item_id":/)
  );
}

export async function findRunFolders(files: InputFile[]): Promise<RunFolder[]> {
  const folders = new Map<string, RunFolder>();
  for (const file of files) {
    const location = slashedPath(file);
    const pattern = [SCORE_FILE, RUN_FILE, OUTPUT].find((candidate) => candidate.test(location));
    if (!pattern) continue;
    const [, root = '', part = '', base] = pattern.exec(location)!;
    const folder = entryOf(folders, root, (): RunFolder => {
      return { name: folderName(root, file), label: labelOf(root), files: [], outputs: new Map(), scores: new Map() };
    });
    if (pattern === SCORE_FILE) entryOf(folder.scores, part, (): ScoreFiles => ({}))[base as keyof ScoreFiles] = file;
    else if (pattern === RUN_FILE) folder[part as 'run.json'] = file;
    else folder.outputs.set(part, file);
    folder.files.push(file);
  }
  const found = [];
  for (const folder of folders.values()) if (await isRun(folder)) found.push(folder);
  return found;
}

export async function findGoals(files: InputFile[]): Promise<InputFile[]> {
  const goals = [];
  for (const file of files) {
    if (/\.ya?ml$/.test(file.path) && (await holds(file, /^success_criteria:/m, /^goal_id:|\bdataset_id:/m)))
      goals.push(file);
  }
  return goals;
}

/** A project's lists of items and its judging summaries, which hold nothing that the runs lack. */
export async function findSideFiles(files: InputFile[]): Promise<InputFile[]> {
  const side = [];
  for (const file of files) {
    const place = /\/(?:datasets\/[^/]+|judge-summaries\/[^/]+|runs-judged\/[^/]+\/summary)\.json$/.test(
      slashedPath(file),
    );
    if (place && (await holds(file, /"(?:dataset_id|scorer_id)":/, /"(?:item_id|scorer_id)":/))) side.push(file);
  }
  return side;
}
