import { FailureDownloads } from '@/components/samples/failure-downloads';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Pager } from '@/components/ui/pager';
import { Card, Section } from '@/components/ui/section';
import { BROKEN, NEARLY_ALL } from '@/lib/domain/broken';
import type { Finding } from '@/lib/services/views/findings/types';
import type { ReportPage } from '@/lib/services/views/report/page';
import { plural } from '@/lib/view/format';
import { ConfusionTable } from './confusion-table';
import type { Place } from './place';

const LABELS: Record<Finding['kind'], string> = {
  same_error: 'same error',
  same_output: 'same output',
  constant_answer: 'constant answer',
  empty: 'empty',
  truncated: 'cut short',
  weak_slice: 'weak slice',
  confusion: 'confusion',
};

export function Findings({ view, place }: { view: ReportPage; place: Place }) {
  const { report, datasets, findings, confusion, broken, has_failures } = view;
  const { rows, pager } = findings;
  if (rows.length === 0 && !has_failures) return null;
  const partial = report.status === 'running';
  const isMixed = datasets.pager.total > 1;
  return (
    <Section
      id="findings"
      title="Findings"
      note={`${partial ? 'From the samples so far. ' : ''}${
        rows.length > 0
          ? 'What the failures have in common, most telling first.'
          : 'No output, answer, subset or tag stands out among the failures.'
      }`}
    >
      {broken && (
        <Notice tone="warn" title={`${isMixed ? `The run on ${broken.first.dataset}` : 'This run'} looks broken:`}>
          {BROKEN[broken.first.broken!]}.
          {broken.count > 1 && ` ${plural(broken.count - 1, 'other run')} of this task may be too.`}
        </Notice>
      )}
      {rows.length > 0 && (
        <Card className="py-1">
          <ol className="divide-y">
            {rows.map(({ kind, text, count, dataset, samples, filter }) => (
              <li key={JSON.stringify(filter)} className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-2">
                <span className="w-28 shrink-0">
                  <Badge tone={count >= NEARLY_ALL * samples ? 'bad' : 'neutral'}>{LABELS[kind]}</Badge>
                </span>
                <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
                  {isMixed && <span className="text-muted">{dataset}: </span>}
                  {text}
                </p>
                <span className="flex flex-wrap items-center gap-2">
                  <a className="link whitespace-nowrap" href={place.samples(filter)}>
                    {plural(count, 'sample')}
                  </a>
                  <FailureDownloads small id={report.report_id} name="" filter={filter} partial={partial} />
                </span>
              </li>
            ))}
          </ol>
        </Card>
      )}
      <Pager {...pager} hrefOf={(page) => `${place.here({ findings: page })}#findings`} />
      {!isMixed && confusion && <ConfusionTable confusion={confusion} place={place} />}
      {isMixed && confusion && (
        <p className="text-muted">Open one dataset to see its expected answers against the given ones.</p>
      )}
    </Section>
  );
}
