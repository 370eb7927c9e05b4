import type { Format, ImportOptions } from '../format';
import { findRuns } from './find';
import { readRun } from './read';

export default {
  id: 'lm-evaluation-harness',
  async find(files) {
    const { runs, strays } = await findRuns(files);
    const sources = runs.map((run) => ({
      name: run.results.name,
      files: [run.results, ...run.samples],
      read: (options: ImportOptions) => readRun(run, options),
    }));
    return [...sources, ...strays];
  },
} satisfies Format;
