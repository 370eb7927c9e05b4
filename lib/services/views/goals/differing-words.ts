import type { Decision } from '@/lib/domain/decision/types';
import { leafOf } from '@/lib/services/reading/arms/labels';
import { listed, plural } from '@/lib/view/format';

const MOST_SETTINGS = 3;
const MOST_VALUES = 3;

/**
 * The end of a headline: the settings in which its arm differs from those that it is held against, since they may
 * explain the gap as well as the system does. `settingsOf` gives an arm's values of the `differing` settings.
 */
export function differingClause<S>(
  { frontRunner, leader, verdicts }: Decision<S>,
  differing: readonly string[],
  settingsOf: (label: string) => Record<string, string>,
): string {
  if (!frontRunner) return '';
  const inRunning = verdicts.filter((own) => own !== frontRunner && own.standing.status !== 'out');
  const rivals = (frontRunner === leader ? inRunning : [leader!]).map(({ arm }) => arm.label);
  const { label } = frontRunner.arm;
  const own = settingsOf(label);
  // That two models differ in their model is no news.
  const unsaid = differing.filter((path) => leafOf(path) !== 'model' || !label.includes(own[path]!));
  return differingSentence(unsaid, own, rivals.map(settingsOf));
}

/** Empty where nothing differs. Else it opens with a space. */
export function differingSentence(
  differing: readonly string[],
  own: Record<string, string>,
  rivals: readonly Record<string, string>[],
): string {
  const changes = differing.flatMap((path) => {
    const others = [...new Set(rivals.map((settings) => settings[path]))].filter(
      (value) => value !== undefined && value !== own[path],
    );
    if (others.length === 0 || own[path] === undefined) return [];
    const isReadable = others.length <= MOST_VALUES && ![own[path], ...others].some((value) => value?.includes('#'));
    return leafOf(path) + (isReadable ? ` (${own[path]} against ${others.join(' or ')})` : '');
  });
  if (changes.length === 0) return '';
  const rest = changes.length - MOST_SETTINGS;
  const named = rest > 1 ? [...changes.slice(0, MOST_SETTINGS), plural(rest, 'other setting')] : changes;
  return ` ${rivals.length === 1 ? 'The two differ' : 'It differs from some of the others'} in ${listed(named)}.`;
}
