import { filesByRoot, folderOf, parentOf } from '../finding/folders';
import { folderName } from '../finding/layout';
import { baseName, headText, siblingsOf } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { EPISODE_FILE } from '../recording/agents';
import { entryOf } from '../recording/tally';
import type { JobFiles } from './job';
import { readJob } from './read';
import { TRAJECTORY_FILE } from './trajectory';
import { VERIFIER_FILE } from './verifier';

const JOB_RESULT = /^\s*\{[^{[]*"n_total_trials"\s*:[^{[]*"stats"\s*:/;
const TRIAL_RESULT = /^\s*\{[^{[]*"task_name"\s*:[^{[]*"trial_uri"\s*:/;
const JOB_CONFIG = /^\s*\{\s*"job_name"\s*:/;
/** A trial's folder is the task's name and seven random characters. */
const TRIAL_NAME = /__[A-Za-z\d]{7}$/;
const SETUP_FILE = /^(?:config|lock)\.json$/;
const JOB_LEFTOVER = /^(?:job\.log|(?:config|result)\.\w+\.json|\.sources\/.+)$/;

const isRead = (name: string) =>
  name === 'result.json' || TRAJECTORY_FILE.test(name) || VERIFIER_FILE.test(name) || EPISODE_FILE.test(name);

/** The folders that hold a job or loose trials, and which of them are jobs. A job is known even if its result is damaged. */
async function findFolders(files: InputFile[]) {
  const [jobs, trials] = [new Set<string>(), new Set<string>()];
  const results = files.filter((file) => baseName(file) === 'result.json');
  const isInJob = (file: InputFile) => jobs.has(parentOf(folderOf(file))) && TRIAL_NAME.test(folderOf(file));
  for (const file of results.sort((a, b) => a.path.length - b.path.length)) {
    const head = isInJob(file) ? null : await headText(file);
    if (head === null || TRIAL_RESULT.test(head)) trials.add(folderOf(file));
    else if (JOB_RESULT.test(head)) jobs.add(folderOf(file));
    else {
      const [config] = siblingsOf(file, (base) => base === 'config.json');
      if (config && JOB_CONFIG.test(await headText(config))) jobs.add(folderOf(file));
    }
  }
  const roots = new Set([...jobs, ...[...trials].filter((trial) => !trial.includes('/.sources/')).map(parentOf)]);
  return { roots, jobs, trials };
}

export default {
  id: 'harbor',
  async find(files) {
    const { roots, jobs, trials } = await findFolders(files);
    return [...filesByRoot(files, roots)].map(([root, folder]): Source => {
      const result = jobs.has(root) ? folder.get('result.json') : undefined;
      const setup = result ? siblingsOf(result, (base) => SETUP_FILE.test(base)) : [];
      const [config, lock] = ['config.json', 'lock.json'].map((base) => setup.find((one) => baseName(one) === base));
      const name = folderName(root, folder.values().next().value!);
      const job: JobFiles = { name, result, config, lock, trials: new Map() };
      const [read, unread]: [InputFile[], InputFile[]] = [result ? [result, ...setup] : [], []];
      for (const [path, file] of folder) {
        const cut = path.indexOf('/');
        const [trial, inner] = [path.slice(0, Math.max(0, cut)), path.slice(cut + 1)];
        const hasEnded = trials.has(`${root}/${trial}`);
        if (hasEnded && isRead(inner)) {
          entryOf(job.trials, trial, () => new Map()).set(inner, file);
          read.push(file);
        } else if (hasEnded || (result && (TRIAL_NAME.test(trial) || JOB_LEFTOVER.test(path)))) unread.push(file);
      }
      return { name, files: read, unread, read: (options) => readJob(job, options) };
    });
  },
} satisfies Format;
