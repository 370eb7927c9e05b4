import { clamp } from './numbers';
import { Random } from './random';

/** The task whose judges the demo measures, and how many samples of each one's queue have a label. */
export const LABELLED = {
  report: 'summaries-larkspur-mini-four-judges',
  counts: { judge_score: 120, judge_anthropic_l: 60 },
};

export const LABEL_AUTHOR = 'synthetic (no person)';
export const LABEL_NOTE = 'Synthetic label: no person read this.';

/** A made-up grade from 1 to 5, stricter than the panel's mean. */
export const syntheticGrade = (item: string, panelMean: number) =>
  Math.round(clamp(panelMean - 0.25 + new Random('label', item).noise(0.25), 1, 5));
