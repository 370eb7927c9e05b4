/** Verdicts in words, such as "Correct Answer" and "Refusal". */

import type { TableOptions } from '../../format';
import { VERDICT_NAME } from '../../recording/names';
import { capitalised } from '../advice';
import type { Column } from '../columns';
import { readBoolean, readNumber, readVerdict } from '../numbers';
import type { OpenTable } from '../opened';
import { quote } from '../table';
import { leafOf, textsOf } from './cells';
import { namesQuality } from './vocabulary';

const GOLD_NAME = /gold|true|expected|pred|reference/;
const PASS = /^(?:correct|right|accurate|success(?:ful)?|succeeded|resolved|solved)(?: answer| response)?$/;
const FAIL =
  /^(?:(?:in|not )(?:correct|accurate)|wrong|failure|un(?:successful|resolved|solved)|refus(?:al|ed)|not attempted|no answer|hallucinat(?:ion|ed))(?: answer| response)?$/;
const MOST_WORDS = 12;
const LONGEST_WORD = 40;

const folded = (word: string) =>
  word
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .replace(/^[ ✅❌]+|[ .]+$/gu, '');

export function plainVerdict(word: string): number | undefined {
  const text = folded(word);
  return PASS.test(text) ? 1 : FAIL.test(text) ? 0 : (readVerdict(text) ?? readBoolean(text));
}

function wordsOf(open: OpenTable, column: Column): string[] {
  const words = [...new Set(textsOf(open, column))].sort();
  const areWords = words.every((word) => word.length <= LONGEST_WORD && !readNumber(word, column.name));
  return areWords && words.length <= MOST_WORDS && !column.holdsObjects ? words : [];
}

export function guessVerdicts(open: OpenTable, { correct }: TableOptions): void {
  const { columns } = open;
  const { advice } = columns;
  const passing = new Set(correct?.map(folded));
  const all = columns.all
    .filter(({ use, isMapped, label }) => /^(?:tag|metric)$/.test(use) && !isMapped && !label.startsWith('tags.'))
    .map((column) => ({ column, words: wordsOf(open, column) }))
    .filter(({ words }) => words.length > 0);
  const ticked = all.filter(({ words }) => words.some((word) => passing.has(folded(word))));
  // Where the model answers in a column's words, that column holds the right class and judges nothing.
  const output = columns.roles.get('output');
  const isClass = (words: string[]) => {
    // Folding long answers takes longer than parsing them, so it waits until a column is in doubt.
    const answers = new Set(output && textsOf(open, output).map(folded));
    return answers.size > 0 && 2 * words.filter((word) => answers.has(folded(word))).length >= answers.size;
  };
  const likely = all.filter(
    ({ column: { use, name }, words }) =>
      VERDICT_NAME.test(leafOf(name)) &&
      !GOLD_NAME.test(name) &&
      !isClass(words) &&
      // A bare label is as often the class of a dataset's row, and a judge is as often named as quoted.
      (!/^(?:label|judge)$/.test(name) || words.some((word) => plainVerdict(word) !== undefined)) &&
      (use === 'tag' || words.some((word) => plainVerdict(word) === undefined)),
  );
  const chosen = ticked.length > 0 ? ticked : likely;
  const others = columns.all.filter((column) => !chosen.some((one) => one.column === column));
  const isScored = others.some(({ use, name }) => use === 'scores' || (use === 'metric' && namesQuality(name)));
  // A table that names its system and dataset and has numbers is complete as it stands.
  const isComplete = columns.isStated && others.some(({ use }) => use === 'metric' || use === 'scores');
  for (const { column, words } of chosen) {
    const scoreOf = correct ? (word: string) => Number(passing.has(folded(word))) : plainVerdict;
    column.verdict = { words, scoreOf };
    const listed = (some: string[]) => some.map(quote).join(', ');
    if (!correct && (isComplete || words.some((word) => scoreOf(word) === undefined))) {
      const fact = `${quote(column.label)} holds the words ${listed(words)}`;
      const mend = advice.pass(words.find((word) => scoreOf(word) === 1));
      if (column.use === 'metric') continue;
      if (isScored || columns.isStated)
        columns.guesses.push({ fact: `${fact}, and is a tag.`, mend: `To score them, ${mend}.` });
      else columns.doubt ??= `${fact}, which do not say what counts as a pass. ${capitalised(mend)}.`;
      continue;
    }
    const isOnly = chosen.length === 1 && !others.some(({ name }) => name === 'correct');
    column.use = 'verdict';
    column.verdict.metric = isOnly ? 'correct' : `${column.name}_correct`;
    const passes = correct ?? words.filter(scoreOf);
    const fails = words.filter((word) => !scoreOf(word));
    const scores = [passes.length > 0 && `1 for ${listed(passes)}`, fails.length > 0 && `0 for ${listed(fails)}`];
    columns.guesses.push({
      fact: `${quote(column.label)} gives the metric ${column.verdict.metric}: ${scores.filter(Boolean).join(', and ')}.`,
      mend: correct ? undefined : `To count otherwise, ${advice.pass()}.`,
    });
  }
}
