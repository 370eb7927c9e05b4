import { FailureDownloads } from '@/components/samples/failure-downloads';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Pager } from '@/components/ui/pager';
import { Card, Section } from '@/components/ui/section';
import { BROKEN, NEARLY_ALL } from '@/lib/domain/broken';
import type { Explanation, Finding } from '@/lib/services/views/findings/types';
import type { ViewedDataset } from '@/lib/services/views/report/view';
import { plural } from '@/lib/view/format';
import { ConfusionTable } from './confusion-table';
import { type Place, pageOf } from './place';

const PAGE_SIZE = 8;

const LABELS: Record<Finding['kind'], string> = {
  same_error: 'same error',
  same_output: 'same output',
  constant_answer: 'constant answer',
  empty: 'empty',
  truncated: 'cut short',
  weak_slice: 'weak slice',
  confusion: 'confusion',
};

interface Props {
  explanation: Explanation;
  datasets: ViewedDataset[];
  place: Place;
}

export function Findings({ explanation: { report_id, partial, findings, confusions }, datasets, place }: Props) {
  const hasFailures = datasets.some(({ failures }) => (failures.failed ?? 0) + failures.errored > 0);
  if (findings.length === 0 && !hasFailures) return null;
  const broken = datasets.filter(({ broken }) => broken);
  const isMixed = datasets.length > 1;
  const sizes = new Map(datasets.map(({ dataset, samples }) => [dataset, samples]));
  const { rows, pager } = pageOf(findings, place.query.findings, PAGE_SIZE);
  return (
    <Section
      id="findings"
      title="Findings"
      note={`${partial ? 'From the samples so far. ' : ''}${
        findings.length > 0
          ? 'What the failures have in common, most telling first.'
          : 'No output, answer, subset or tag stands out among the failures.'
      }`}
    >
      {broken[0]?.broken && (
        <Notice tone="warn" title={`${isMixed ? `The run on ${broken[0].dataset}` : 'This run'} looks broken:`}>
          {BROKEN[broken[0].broken]}.
          {broken.length > 1 && ` ${plural(broken.length - 1, 'other run')} of this task may be too.`}
        </Notice>
      )}
      {rows.length > 0 && (
        <Card className="py-1">
          <ol className="divide-y">
            {rows.map(({ kind, text, count, dataset, filter }) => (
              <li key={JSON.stringify(filter)} className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-2">
                <span className="w-28 shrink-0">
                  <Badge tone={count >= NEARLY_ALL * sizes.get(dataset)! ? 'bad' : 'neutral'}>{LABELS[kind]}</Badge>
                </span>
                <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
                  {isMixed && <span className="text-muted">{dataset}: </span>}
                  {text}
                </p>
                <span className="flex flex-wrap items-center gap-2">
                  <a className="link whitespace-nowrap" href={place.samples(filter)}>
                    {plural(count, 'sample')}
                  </a>
                  <FailureDownloads small id={report_id} name="" filter={filter} partial={partial} />
                </span>
              </li>
            ))}
          </ol>
        </Card>
      )}
      {findings.length > PAGE_SIZE && (
        <Pager {...pager} hrefOf={(page) => `${place.here({ findings: page })}#findings`} />
      )}
      {!isMixed && confusions[0] && <ConfusionTable confusion={confusions[0]} place={place} />}
      {isMixed && confusions.length > 0 && (
        <p className="text-muted">Open one dataset to see its expected answers against the given ones.</p>
      )}
    </Section>
  );
}
