/** Gives roles to columns that go by other names than Steelyard's own. */
import type { TableOptions } from '../../format';
import { type Column, distinctRows } from '../columns';
import type { OpenTable } from '../opened';
import { quote } from '../table';
import type { Role } from '../uses';
import { freeTexts, leafOf, textsOf } from './cells';
import { benchmarkIn, looksLikeModel } from './vocabulary';

/** The likeliest name comes first. */
export const USUAL_TEXTS = Object.entries({
  question: 'question user_input query user_query user_question problem',
  input: 'input prompt instruction',
  expected:
    'expected ground_truth ground_truths reference gold target expected_answer expected_output correct_answer gold_answer reference_answer ground_truth_answer true_answer true_label gold_label',
  output:
    'output response model_answer model_output model_response actual_output generated_answer predicted_answer llm_answer llm_response prediction pred completion generation predicted_label',
}).map(([role, names]) => [role as Role, names.split(' ')] as const);

const SYSTEM_NAMES =
  'model model_name model_id modelname system_name llm llm_name engine agent configuration config variant pipeline method approach provider';
const DATASET_NAMES = 'dataset dataset_name benchmark benchmark_name bench eval_name task_name test_set';

function named(columns: Column[], names: readonly string[]): Column[] {
  return names.flatMap((name) => columns.filter((column) => leafOf(column.name) === name));
}

export function guessTexts(open: OpenTable): void {
  const { columns } = open;
  // An answer may be a number. Where a table says all else of itself, its numbers are metrics and its ids pair its items.
  const uses = columns.isStated ? ['tag', 'empty'] : ['tag', 'empty', 'metric'];
  const free = () =>
    columns.all.filter(({ use, isMapped, label }) => uses.includes(use) && !isMapped && !label.startsWith('tags.'));
  const hasIds = columns.isStated && !columns.isSummary;
  const [question, input, ...answers] = USUAL_TEXTS;
  for (const [role, names] of hasIds ? [input!, ['input', question![1]] as const, ...answers] : USUAL_TEXTS) {
    const [column] = columns.roles.has(role) ? [] : named(free(), names);
    if (column) columns.guess(column, role);
  }
  // An `answer` is the model's beside a reference, and the reference beside the model's.
  const [answer] = named(free(), ['answer']);
  const lacking = (['output', 'expected'] as const).filter((role) => !columns.roles.has(role));
  const isRagas = columns.all.some(({ name }) => name === 'contexts');
  if (answer && (lacking.length === 1 || (lacking.length === 2 && isRagas))) columns.guess(answer, lacking[0]!);
}

/** The column that names a leaderboard's rows often has no name itself. */
function guessRowNames(open: OpenTable, lacks: (role: 'system' | 'dataset') => boolean): void {
  const column = open.columns.all.find(
    ({ use, isMapped, name }) => !isMapped && (use === 'ignored' || use === 'tag') && name !== 'rank',
  );
  const names = column && !column.holdsObjects ? textsOf(open, column) : [];
  const isNaming = names.every((name) => /\p{L}/u.test(name) && name.length < 100);
  if (!column || names.length === 0 || !isNaming || new Set(names).size < names.length) return;
  if (open.columns.roles.has('question') || open.columns.roles.has('output')) return;
  const share = (test: (name: string) => unknown) => names.filter(test).length / names.length;
  const isIndex = column.use === 'ignored';
  if (lacks('dataset') && share(benchmarkIn) >= 0.5 && share(looksLikeModel) < 0.3)
    open.columns.guess(column, 'dataset');
  else if (lacks('system') && (share(looksLikeModel) >= 0.3 || (isIndex && !lacks('dataset'))))
    open.columns.guess(column, 'system');
}

/** Without a dataset column, `task` names the dataset, unless each system has an id of its own there or each row a text. */
function guessTask(open: OpenTable): void {
  const { columns, first } = open;
  const [task, system] = [columns.roles.get('task'), columns.roles.get('system')];
  if (!task || task.isMapped) return;
  const count = (...some: (Column | undefined)[]) => distinctRows(first.rows, some);
  if (count(system) > 1 && count(task) === count(task, system)) return;
  const hasTexts = columns.roles.has('output') || columns.roles.has('question');
  if (!hasTexts || columns.roles.has('item') || count(task, system) < first.rows.length) columns.guess(task, 'dataset');
  else columns.guess(task, 'item');
}

export function guessSubjects(open: OpenTable, options: TableOptions): void {
  const { columns } = open;
  const lacks = (role: 'system' | 'dataset') =>
    !columns.roles.has(role) && !options[role] && !columns.unmatched.has(role);
  const likely = (names: string) => named(freeTexts(open), names.split(' ')).filter((one) => !one.holdsObjects);
  const varies = (column: Column) => new Set(textsOf(open, column)).size > 1;
  if (lacks('system')) {
    const candidates = likely(SYSTEM_NAMES);
    const system = candidates.find(varies);
    if (system) columns.guess(system, 'system');
    // The file names the system, as files of one model differ in more. Should these change further down, they part the arms.
    for (const column of candidates) if (column !== system) column.use = 'setting';
    if (!system && candidates[0]) columns.onlyModel = textsOf(open, candidates[0])[0];
  }
  const [dataset] = lacks('dataset') ? likely(DATASET_NAMES) : [];
  if (dataset) columns.guess(dataset, 'dataset');
  if (lacks('dataset')) guessTask(open);
  if (lacks('system') || lacks('dataset')) guessRowNames(open, lacks);
}

const SECONDS =
  /^(?:(?:latency|duration|elapsed|runtime|(?:\w+_)?time(?:_taken)?)_(?:in_)?(?:s|secs?|seconds)|seconds)$/;

/** A time that names its unit gives the latency. In a summary only a latency is known to be one item's. */
export function guessSeconds({ columns }: OpenTable): void {
  const times = columns.all.filter(
    ({ use, stated, name }) => use === 'metric' && !stated && SECONDS.test(leafOf(name)),
  );
  const latency = times.find(({ name }) => /latency/.test(name));
  const column = latency ?? (times.length === 1 && !columns.isSummary ? times[0] : undefined);
  if (!column || columns.all.some(({ name }) => name === 'latency_ms')) return;
  columns.seconds = column;
  columns.guesses.push({
    fact: `${quote(column.label)} is in seconds, and gives latency_ms.`,
    mend: `If it is not one item's time, ${columns.advice.read([`scores.${column.name}`, column.label])}.`,
  });
}
