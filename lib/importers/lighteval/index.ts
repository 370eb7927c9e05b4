import type { Format, ImportOptions } from '../format';
import { findRuns } from './find';
import { readRun } from './read';

export default {
  id: 'lighteval',
  async find(files, { isUpload }) {
    const { runs, strays } = await findRuns(files, !isUpload);
    const sources = runs.map((run) => ({
      name: run.results.name,
      files: [run.results, ...run.details],
      read: (options: ImportOptions) => readRun(run, options),
    }));
    return [...sources, ...strays];
  },
} satisfies Format;
