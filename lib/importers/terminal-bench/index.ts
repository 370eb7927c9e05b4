import { filesByRoot, folderOf } from '../finding/folders';
import { jsonHead } from '../finding/recognise';
import { baseName, siblingsOf } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { EPISODE_FILE } from '../recording/agents';
import { entryOf } from '../recording/tally';
import { type RunFiles, readRun } from './read';
import { TRIAL_FILE } from './trials';

const RESULTS = /^\s*\{\s*(?:"id"[^,]*,\s*)?"results"\s*:\s*\[\s*\{\s*(?:"id"[^,]*,\s*)?"trial_name"/;
const SETUP_FILE = /^(?:run_metadata\.json|tb\.lock)$/;
/** A trial's folder is `TASK/TASK.1-of-5.RUN`. */
const IN_TRIAL = /^[^/]+\/([^/]+\.\d+-of-\d+[^/]*)\/(.+)$/;
const IN_SOME_TRIAL = /\/([^/]+)\/\1\.\d+-of-\d+[^/]*\//;

export default {
  id: 'terminal-bench',
  async find(files) {
    const locked = new Set(files.filter((file) => baseName(file) === 'tb.lock').map(folderOf));
    const isOwnName = (file: InputFile) => baseName(file) === 'results.json';
    const found: InputFile[] = [];
    for (const file of files.filter(({ name }) => !IN_SOME_TRIAL.test(name)))
      if ((isOwnName(file) && locked.has(folderOf(file))) || RESULTS.test((await jsonHead(file)).text))
        found.push(file);
    const folders = filesByRoot(files, new Set(found.filter(isOwnName).map(folderOf)));
    return found.map((results): Source => {
      const setup = isOwnName(results) ? siblingsOf(results, (base) => SETUP_FILE.test(base)) : [];
      const [metadata, lock] = ['run_metadata.json', 'tb.lock'].map((base) =>
        setup.find((one) => baseName(one) === base),
      );
      const run: RunFiles = { results, metadata, lock, trials: new Map() };
      const [read, unread]: [InputFile[], InputFile[]] = [[results, ...setup], []];
      for (const [name, file] of isOwnName(results) ? (folders.get(folderOf(results)) ?? []) : []) {
        const [, trial, inner = ''] = IN_TRIAL.exec(name) ?? [];
        if (trial && (TRIAL_FILE.test(inner) || EPISODE_FILE.test(inner))) {
          entryOf(run.trials, trial, () => new Map()).set(inner, file);
          read.push(file);
        } else if (trial || name === 'run.log') unread.push(file);
      }
      return { name: results.name, files: read, unread, read: (options) => readRun(run, options) };
    });
  },
} satisfies Format;
