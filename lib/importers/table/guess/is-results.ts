/** Tells results from the datasets, price lists, training logs and configurations that lie beside them. */
import type { TableOptions } from '../../format';
import type { Column, Columns } from '../columns';
import { columnName } from '../names';
import type { OpenTable, TableKind } from '../opened';
import { isBinary, leafOf, textsOf } from './cells';
import { USUAL_TEXTS } from './roles';
import { namesQuality } from './vocabulary';

const SETTING = /^(?:num|max)_\w+$/;
/** Datasets have such columns too: a post's score, a pair's similarity. */
const ANY_SCORE = /^(?:scores?|reward|precision)$|_score$/;
const SPLIT_FILE = /(?:^|\/)(?:train|test|dev|valid|validation|val)(?:-\d+-of-\d+[^/]*)?\.\w+$/i;

export function hasMeasures({ all, roles }: Columns): boolean {
  return (
    roles.has('output') ||
    all.some(({ use, name }) => use === 'scores' || use === 'verdict' || (use === 'metric' && !SETTING.test(name)))
  );
}

/** For a file that cannot be parsed: whether its first line shows that it was meant as results. */
export function namesAnswersAndScores(head: string, kind: TableKind): boolean {
  const start = kind === 'json-array' || kind === 'json-frame' ? head : head.split('\n', 1)[0]!;
  const names = start
    .split(/[,;\t|"]/)
    .filter((name) => /^\s?\w{2,40}\s?$/.test(name))
    .map(columnName);
  const [, outputs] = USUAL_TEXTS.find(([role]) => role === 'output')!;
  return (
    names.some((name) => outputs.includes(name)) &&
    names.some((name) => namesQuality(name) || /^(?:label|verdict)$/.test(name))
  );
}

function isEvaluation(open: OpenTable, column: Column): boolean {
  const name = leafOf(column.name);
  // In a dataset, `correct` is the number of the right choice.
  if (/^correct/.test(name) && name !== 'correctness') return isBinary(open, column) && name === 'correct';
  return column.use === 'metric' && (!ANY_SCORE.test(name) || /f1|bleu|rouge|bert|judge/.test(name));
}

export function holdsResults(open: OpenTable, options: TableOptions): boolean {
  const { columns, table } = open;
  const { all, roles, long, doubt } = columns;
  if (columns.isStated) return hasMeasures(columns) || (roles.has('item') && roles.has('system'));
  if (long) return textsOf(open, long.metric).some((name) => namesQuality(columnName(name)));
  // Prices, too, come with a column for each model, but by no question or benchmark.
  if (open.asSaved && !options.layout && !roles.has('dataset') && columns.isSummary) return false;
  if (open.asSaved) return true;
  const scores = all.filter(
    ({ use, name }) => use === 'scores' || use === 'verdict' || (use === 'metric' && namesQuality(leafOf(name))),
  );
  const isJudged = scores.length > 0 || doubt !== undefined;
  if (roles.has('system') || options.system)
    return isJudged || (roles.has('output') && all.some(({ use }) => use === 'metric'));
  if (SPLIT_FILE.test(table.name)) return false;
  if (roles.has('output') || roles.has('dataset') || options.dataset) return isJudged;
  const isLog = all.some(({ name }) => /^(?:epoch|(?:global_)?step|iter(?:ation)?)$/.test(name));
  const hasRuns = columns.isSummary && open.first.rows.length > 1;
  return !isLog && !hasRuns && scores.some((column) => isEvaluation(open, column));
}
