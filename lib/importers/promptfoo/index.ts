import { jsonHead } from '../finding/recognise';
import type { Format, Source } from '../format';
import { openExport, openLines } from './open';
import { readEval } from './read';

const OWN_WORDS = /"(?:evalId|promptfooVersion|testPassCount|promptIdx|gradingResult|namedScores)"\s*:/;
/** The earliest exports have none of those words unless a test has assertions. */
const EARLY_SUMMARY =
  /"version"\s*:\s*[12]\s*,\s*(?:"timestamp"[^,]*,\s*)?"results"\s*:\s*\[\s*\{\s*"(?:provider|prompt)"/;
/** A script's own digest of an eval often has its id and a list of results too. */
const SUMMARY_WORDS = /"(?:version|prompts|promptIdx)"\s*:/;
const RESULT_WORDS = /"(?:promptIdx|gradingResult)"\s*:/;

export default {
  id: 'promptfoo',
  async find(files) {
    const sources: Source[] = [];
    for (const file of files) {
      const { text, keys } = await jsonHead(file);
      if (!OWN_WORDS.test(text) && !EARLY_SUMMARY.test(text)) continue;
      const found = keys();
      const hasParts =
        found.has('results') || found.has('prompts') || (found.has('config') && text.includes('"evalId"'));
      const isExport = hasParts && SUMMARY_WORDS.test(text);
      const isLines = /\.jsonl$/i.test(file.name) && found.size > 0 && RESULT_WORDS.test(text);
      if (!isExport && !isLines) continue;
      sources.push({
        name: file.name,
        files: [file],
        async *read(options) {
          yield* readEval(
            isExport
              ? await openExport(file, found.get('results') !== 'object' && !found.has('config'))
              : openLines(file),
            file,
            options,
          );
        },
      });
    }
    return sources;
  },
} satisfies Format;
