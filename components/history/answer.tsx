import { Badge, type Tone } from '@/components/ui/badge';
import { BROKEN } from '@/lib/domain/broken';
import { namerOf, settingWords, turnedWords } from '@/lib/services/views/history/text';
import type { Change, HistorySeries } from '@/lib/services/views/history/types';
import { mainChange } from '@/lib/services/views/history/verdict';
import { listedFew, plural } from '@/lib/view/format';
import { compareHref, taskHref } from '@/lib/view/links';

const MOST_SETTINGS = 3;
const MOST_ANSWERS = 8;

const TRENDS: Record<HistorySeries['trend'], [label: string, tone: Tone]> = {
  worse: ['got worse', 'bad'],
  recovered: ['recovered', 'warn'],
  better: ['got better', 'good'],
  moved: ['moved', 'accent'],
  steady: ['no change found', 'neutral'],
  untested: ['untested', 'neutral'],
};

export function TrendBadge({ trend }: Pick<HistorySeries, 'trend'>) {
  return <Badge tone={TRENDS[trend][1]}>{TRENDS[trend][0]}</Badge>;
}

/** What a comparison is about. A suite has no one dataset or metric. */
export type Subject = Partial<Pick<HistorySeries, 'dataset' | 'metric'>>;

/** Why a score may have moved, with links to the evidence. */
export function Cause({ change, subject }: { change: Change; subject: Subject }) {
  const { settings, broken, from, to, worse } = change;
  const named = settings.slice(0, MOST_SETTINGS).map(settingWords);
  if (settings.length > named.length) named.push(plural(settings.length - named.length, 'other'));
  const turned = turnedWords(change);
  const comparison = { a: from, b: to, dataset: subject.dataset, metric: subject.metric };
  return (
    <>
      {broken && (
        <>
          <a className="link" href={taskHref(to, { dataset: subject.dataset })}>
            The run looks broken
          </a>
          : {BROKEN[broken]}.{' '}
        </>
      )}
      {named.length > 0 ? `Changed with it: ${listedFew(named, 8)}.` : 'No recorded setting changed.'}{' '}
      <a
        className="link"
        href={compareHref({ ...comparison, change: turned && worse !== null ? (worse ? 'worse' : 'better') : null })}
      >
        {turned ? `Compare: ${turned}` : 'Compare before and after'}
      </a>
    </>
  );
}

/** A sentence for each of the first series of one dataset. */
export function HistoryAnswer({ series, isSuite }: { series: HistorySeries[]; isSuite: boolean }) {
  const nameOf = namerOf(series);
  return (
    <ul aria-label="Answer" className="flex flex-col gap-1 text-base wrap-anywhere">
      {series.slice(0, MOST_ANSWERS).map((own) => {
        const { peak, trend, summary, points } = own;
        const name = nameOf(own);
        const subject = isSuite ? {} : { dataset: own.dataset, metric: own.metric };
        const change = !peak && mainChange(own);
        return (
          <li key={points[0]!.task_id}>
            <TrendBadge trend={trend} /> {name && <strong className="font-semibold">{name}: </strong>}
            {summary} {change && <Cause change={change} subject={subject} />}
            {peak && peak.best !== peak.last && (
              <a className="link" href={compareHref({ a: peak.best, b: peak.last, ...subject })}>
                Compare the two
              </a>
            )}
          </li>
        );
      })}
    </ul>
  );
}
