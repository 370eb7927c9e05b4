import { ROLES, type Role } from './uses';

/** Headers that give a column its role. Where several would have the same role, the first listed wins. */
export const ROLE_OF_HEADER = new Map<string, Role>([
  ...ROLES.map((role): [string, Role] => [role, role]),
  ['model', 'system'],
  ['arm', 'system'],
  ['item_id', 'item'],
  ['itemid', 'item'],
  ['id', 'item'],
]);

const METRIC_WORD =
  /(?:^|[_.@-])(?:correct|acc|accuracy|scores?|f1|em|exact_match|wer|cer|bleu|rouge\w*|pass|passed|precision|recall|reward|latency|cost_usd)(?:$|[_.@-])/i;

/** A header as a name: `Latency (ms)` is `latency_ms`. Camel case, as in `rougeL`, is taken to be meant. */
export function columnName(header: string): string {
  const text = header.normalize('NFKC').trim();
  if (/^[a-z][^\s(]*$/.test(text)) return text;
  return text
    .toLowerCase()
    .replace(/[([]\$[)\]]$/, ' usd')
    .replace(/[([]?%[)\]]?$/, ' pct')
    .replace(/[([]([^()[\]]*)[)\]]$/, ' $1')
    .trim()
    .replace(/\s+/g, '_');
}

export function roleOf(name: string): Role | undefined {
  return ROLE_OF_HEADER.get(name.toLowerCase());
}

/** A name that people give to scores, such as `judge_score`. */
export function soundsLikeMetric(name: string): boolean {
  return METRIC_WORD.test(name);
}

/** A spreadsheet's letters for a column: 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  return (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

const REPEAT_NAME =
  /^(?:(?:random_)?seed|(?:run|trial|attempt|rep|replicate|repetition)(?:_(?:id|no|number|index|idx))?)$/;
const SETTING_NAME = new RegExp(
  `^(?:${[
    'temperature|temp|top_[pk]|min_p|num_beams|(?:repetition|frequency|presence)_penalty|max_(?:new_)?tokens|max_length',
    '(?:n_?|num_|k_)?(?:few_?)?shots?|prompt_(?:version|variant|name|style)|chat_template|reasoning_effort|thinking_budget',
    'epochs?|(?:global_|training_|train_)?step|checkpoint|ckpt|lr|learning_rate|quanti[sz]ation|dtype|model_(?:revision|version)',
  ].join('|')})$`,
);
const LABEL_NAME =
  /^(?:limit|batch_size|index|idx|row|fold|year|version|timestamp|answer|prediction|pred|gold|target|ground_truth)$|_(?:id|idx)$/;

export const namesRepeat = (name: string) => REPEAT_NAME.test(name);
export const namesStep = (name: string) => namesSetting(name) && name.endsWith('step');
export const namesSetting = (name: string) => SETTING_NAME.test(name);

/** A column that may hold numbers and still measures nothing, such as `seed` or `question_id`. */
export function namesNoMeasure(name: string): boolean {
  return !soundsLikeMetric(name) && (namesRepeat(name) || namesSetting(name) || LABEL_NAME.test(name));
}
