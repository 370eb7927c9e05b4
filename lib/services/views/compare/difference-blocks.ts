/** The parts that comparisons of tasks and of systems share in a document. */
import type { Block, Tone } from '@/lib/view/document/types';
import type { Verdict } from './types';

const LOOKS: Record<Verdict, { tone: Tone; label: string }> = {
  better: { tone: 'good', label: 'B is better' },
  worse: { tone: 'bad', label: 'B is worse' },
  higher: { tone: 'plain', label: 'B is higher' },
  lower: { tone: 'plain', label: 'B is lower' },
  identical: { tone: 'plain', label: 'Identical' },
  inconclusive: { tone: 'open', label: 'Open: no difference is shown' },
  untested: { tone: 'open', label: 'Open: untested' },
  not_comparable: { tone: 'open', label: 'Not comparable' },
};

export const toneOf = (verdict: Verdict) => LOOKS[verdict].tone;

export function differenceVerdict(verdict: Verdict | undefined, [headline = '', ...grounds]: string[]): Block {
  return { kind: 'verdict', ...(verdict ? LOOKS[verdict] : { tone: 'open', label: 'No verdict' }), headline, grounds };
}

export const ABOUT_P =
  'p is the chance of a gap this large between two that are equally good. Each is unadjusted, so among many rows one can be small by luck.';
