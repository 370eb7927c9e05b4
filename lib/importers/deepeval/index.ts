import { folderOf } from '../finding/folders';
import { stampIn } from '../finding/layout';
import { jsonHead, skippedSource } from '../finding/recognise';
import { baseName } from '../finding/tree';
import type { Format, InputFile, Source } from '../format';
import { readTestRun } from './read';

const OWN_NAME = /^\.latest_(?:test_run|run_full)\.json$/;
const SAVED_NAME = /^test_run_\d{8}_\d{6}(?:_\d+)?(?:\.json)?$/;
const UNFINISHED_NAME = /^\.?temp_test_run_data\.json$/;
const OPENING = /^\s*\{\s*"(?:testRunData|testFile|testCases)"/;
const OWN_WORDS = /"(?:metricsData|metricsMetadata|conversationalTestCases)"\s*:/;
const ONLY_A_LINK = /^\s*\{\s*"testRunLink"/;

async function sourceOf(file: InputFile): Promise<Source | null> {
  const base = baseName(file);
  if (UNFINISHED_NAME.test(base))
    return skippedSource(file, "it is deepeval's working copy of a test run, which is imported once it has ended");
  const { text, keys } = await jsonHead(file);
  if (ONLY_A_LINK.test(text)) {
    return skippedSource(
      file,
      'it holds only a link to Confident AI; set DEEPEVAL_RESULTS_FOLDER to keep test runs on disk too',
    );
  }
  const isTestRun =
    OWN_NAME.test(base) ||
    (SAVED_NAME.test(base) && OPENING.test(text)) ||
    (OWN_WORDS.test(text) && (keys().has('testCases') || keys().has('testRunData')));
  return isTestRun ? { name: file.name, files: [file], read: (options) => readTestRun(file, options) } : null;
}

export default {
  id: 'deepeval',
  async find(files) {
    const sources: Source[] = [];
    for (const file of files) {
      const source = await sourceOf(file);
      if (source) sources.push(source);
      else if (folderOf(file).endsWith('/.deepeval'))
        sources.push(skippedSource(file, "it is deepeval's cache or settings"));
    }
    // A run is saved up to three times, and only one copy has the time in its name.
    const isUndated = (source: Source) => Number(stampIn(baseName(source.files[0]!)) === null);
    return sources.sort((a, b) => isUndated(a) - isUndated(b));
  },
} satisfies Format;
