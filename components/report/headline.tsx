import type { ReactNode } from 'react';
import { DirectionControl } from '@/components/definitions/direction-control';
import { DirectionMark, JudgeMark } from '@/components/ui/marks';
import { Card } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import { marksOf, NOT_COMPARABLE } from '@/lib/domain/run-marks';
import type { ListedDataset } from '@/lib/services/views/report/page';
import {
  columnFormat,
  DASH,
  formatCount,
  formatFraction,
  formatInterval,
  formatPercent,
  plural,
} from '@/lib/view/format';
import { datasetHref, metricHref } from '@/lib/view/links';
import type { Place } from './place';
import { RunMarks } from './run-marks';

function Figure({ label, note, children }: { label: ReactNode; note?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex min-w-0 flex-col">
      <dt className="text-xs font-medium text-muted">{label}</dt>
      <dd className="text-2xl font-semibold tracking-tight tabular-nums">{children}</dd>
      {note && <dd className="text-muted tabular-nums">{note}</dd>}
    </div>
  );
}

function Failures({ dataset: { dataset, samples, failures }, place }: Pick<Props, 'dataset' | 'place'>) {
  const count = (show: 'failed' | 'errored') => (
    <a className="link" href={place.samples({ dataset, show })} aria-label={`${formatCount(failures[show])} ${show}`}>
      {formatCount(failures[show])}
    </a>
  );
  const scored = samples - failures.errored - failures.unscored;
  const outOf = plural(scored, scored < samples ? 'scored sample' : 'sample');
  const remedy = (
    <a className="link" href={place.samples({ dataset })}>
      Set a {failures.needs}
    </a>
  );
  return (
    <>
      <Figure label="Failed" note={failures.needs ? remedy : `of ${outOf}`}>
        {failures.failed === null ? DASH : count('failed')}
      </Figure>
      <Figure label="Errored" note={failures.errored > 0 && 'left out of the value'}>
        {count('errored')}
      </Figure>
    </>
  );
}

interface Props {
  dataset: ListedDataset;
  place: Place;
  canWrite: boolean;
  actions: ReactNode;
}

/** The answer for one dataset: its primary metric, and how much stands behind it. */
export function Headline({ dataset, place, canWrite, actions }: Props) {
  const { headline: metric, size, samples } = dataset;
  const format = columnFormat([metric?.value, ...(metric?.ci ?? [])], metric?.id);
  const marks = marksOf([dataset]);
  const covered =
    metric?.n == null
      ? 'n is not recorded'
      : size === null
        ? `${plural(metric.n, 'item')} of an unknown number`
        : `${formatFraction(metric.n, size)} items`;
  return (
    <Card className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 max-sm:contents">
        <h2 className="text-base wrap-anywhere">
          {metric ? (
            <a className="link-quiet font-semibold" href={metricHref(metric.id, place.period)}>
              {metric.id}
            </a>
          ) : (
            'No score is recorded'
          )}{' '}
          on{' '}
          <a className="link-quiet font-semibold" href={datasetHref(dataset.dataset, place.period)}>
            {dataset.dataset}
          </a>{' '}
          {metric?.kind === 'llm_judge' && <JudgeMark of={metric} />}
          <RunMarks run={dataset} />
        </h2>
        <div className="flex flex-wrap gap-2 max-sm:order-last">{actions}</div>
      </div>
      <dl className="flex flex-wrap gap-x-10 gap-y-3">
        {metric && (
          <>
            <Figure
              label={
                <>
                  Value <DirectionMark better={metric.direction} compact />
                </>
              }
              note={
                metric.ci ? (
                  <>
                    <Term name="interval">95% CI</Term> {formatInterval(metric.ci, format)}
                  </>
                ) : (
                  'no interval'
                )
              }
            >
              {format(metric.value)}
              {metric.fraction && (
                <span className="pl-2 text-base font-normal text-muted">{formatFraction(...metric.fraction)}</span>
              )}
            </Figure>
            {metric.value_errors_as_wrong != null && (
              <Figure label="With errors as wrong">{format(metric.value_errors_as_wrong)}</Figure>
            )}
            <Figure label={<Term name="coverage">Coverage</Term>} note={covered}>
              {formatPercent(metric.coverage)}
            </Figure>
          </>
        )}
        {samples > 0 && <Failures dataset={dataset} place={place} />}
      </dl>
      <div className="flex flex-col gap-1 text-muted wrap-anywhere empty:hidden">
        {metric?.description && <p>{metric.description}</p>}
        {metric?.note && <p>{metric.note}</p>}
        {marks.length > 0 && (
          <p className="text-warn">
            {NOT_COMPARABLE}: {marks.join(', ')}.
          </p>
        )}
      </div>
      {metric?.direction === null && canWrite && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2 print:hidden">
          Which way is better?
          <DirectionControl metric={metric.id} />
        </div>
      )}
    </Card>
  );
}
