import { logAxis } from '@/components/charts/log-axis';
import type { Axis, Group } from '@/lib/services/views/goals/types';
import { columnFormat } from '@/lib/view/format';

/** The deciding metric's format, which its intervals, differences and margin share. */
export const valueFormat = ({ arms, metric }: Pick<Group, 'arms' | 'metric'>) =>
  columnFormat(
    arms.map((arm) => arm.value),
    metric.id,
  );

export const axisFormat = ({ arms, axes }: Pick<Group, 'arms' | 'axes'>, axis: number) =>
  columnFormat(
    arms.map((arm) => arm.weighed[axis]),
    axes[axis]!.metric,
    'cell',
  );

/** A limit is a floor only where more is better. */
export const limitSign = ({ better }: Pick<Axis, 'better'>) => (better === 'higher' ? '≥' : '≤');

/** The log scale that suits an axis's values and its limit, if one does. */
export function axisScale({ arms, axes }: Pick<Group, 'arms' | 'axes'>, axis: number) {
  const values = arms.filter((arm) => arm.value !== null).map((arm) => arm.weighed[axis]);
  return logAxis([...values, axes[axis]!.limit_value].filter((value) => typeof value === 'number'));
}

/** A group's title without its dataset: what sets it apart, or nothing where it is the only one. */
export const distinction = ({ title, dataset }: Pick<Group, 'title' | 'dataset'>) =>
  title.slice(dataset.length).replace(/^ \((.*)\)$/s, '$1');
