import { SampleText } from '@/components/samples/sample-text';
import { Value } from '@/components/ui/marks';
import { Card, Facts, Section } from '@/components/ui/section';
import type { Judge } from '@/lib/services/reading/report/types';
import type { ReportPage } from '@/lib/services/views/report/page';
import { columnFormat, formatCount, formatInterval, formatPercent, plural } from '@/lib/view/format';
import { agreementHref } from '@/lib/view/links';
import { validationClause } from '@/lib/view/validation-text';
import { InFull } from './in-full';

function Scores({ report, scores }: Pick<Judge, 'scores'> & { report: string }) {
  if (scores.length === 0) return <span className="text-muted">none recorded</span>;
  return scores.map(({ id, name, dataset, value, n, ci }) => {
    const format = columnFormat([value], id);
    const note = `${ci ? `${formatInterval(ci, format)}, ` : ''}n ${formatCount(n)}`;
    return (
      <p key={`${dataset}\n${id}`} title={id}>
        {name} on {dataset}: <Value value={value} format={format} note={note} />{' '}
        <a className="link whitespace-nowrap print:hidden" href={agreementHref({ report, judge: id, dataset })}>
          Measure it against people
        </a>
      </p>
    );
  });
}

function parsedWords({ parse_success_rate: rate, counts_unparsed }: Judge): string | null {
  if (rate === null) return null;
  const rest = counts_unparsed ? "the framework's value counts the rest as wrong" : 'the rest are missing, not 0';
  return `${formatPercent(rate)} of verdicts${rate < 1 ? `; ${rest}` : ''}`;
}

export function Judges({ view }: { view: ReportPage }) {
  const { judges, more_judges } = view;
  const report = view.report.report_id;
  return (
    <Section title={judges.length === 1 ? 'Judge' : 'A panel of judges'} note="A model's opinion, not ground truth">
      {[...judges.entries()].map(([at, judge]) => (
        <Card key={at}>
          <Facts
            facts={[
              ['Judge model', judge.model],
              ['Standing', validationClause(judge)],
              ['Parse success', parsedWords(judge)],
              ['Scores', <Scores key="scores" report={report} scores={judge.scores} />],
              ['Rubric', <SampleText key="rubric" value={judge.rubric} />],
            ]}
          />
          {judge.more_scores > 0 && <InFull id={report}>It has {plural(judge.more_scores, 'more score')}.</InFull>}
        </Card>
      ))}
      {more_judges > 0 && <InFull id={report}>The panel has {plural(more_judges, 'more judge')}.</InFull>}
    </Section>
  );
}
