import type { ReactNode } from 'react';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Value } from '@/components/ui/marks';
import { Card } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import type { JudgeAgreement } from '@/lib/services/views/agreement/types';
import type { Interval } from '@/lib/stats/summary';
import { columnFormat, formatCount, formatFraction, formatInterval, formatPercent, listedFew } from '@/lib/view/format';
import { formatCoefficient } from '@/lib/view/validation-text';

function Figure({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <div className="contents">
      <dt className="text-muted">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

const Coefficient = ({ value, ci }: { value: number; ci: Interval | null }) => (
  <Value value={value} format={formatCoefficient} note={formatInterval(ci, formatCoefficient)} />
);

export function AgreementFigures({ found }: { found: JudgeAgreement }) {
  const { n, agreement, kappa, ci, rank_correlation, corrected, authors, disagreements_total } = found;
  const format = columnFormat([corrected?.value, corrected?.judge_mean], found.judge);
  return (
    <Card>
      <dl className="grid grid-cols-[max-content_minmax(0,1fr)] gap-x-6 gap-y-1.5 wrap-anywhere">
        <Figure label={found.graded ? 'Exact agreement' : 'Agreement'}>
          <Value value={agreement} format={formatPercent} note={formatFraction(n - disagreements_total, n)} />
        </Figure>
        {rank_correlation && (
          <Figure label={<Term name="rank_correlation">Rank correlation</Term>}>
            <Coefficient {...rank_correlation} />
          </Figure>
        )}
        {kappa !== null && (
          <Figure label={<Term name="kappa">Kappa</Term>}>
            <Coefficient value={kappa} ci={ci} />
          </Figure>
        )}
        {corrected && (
          <>
            <Figure label="The judge's mean">
              <Value value={corrected.judge_mean} format={format} note={`n ${formatCount(found.total)}`} />
            </Figure>
            <Figure label="Corrected, for the whole run">
              <Value
                value={corrected.value}
                format={format}
                note={corrected.ci && formatInterval(corrected.ci, format)}
              />
            </Figure>
          </>
        )}
        {authors.length > 0 && <Figure label="Labelled by">{listedFew(authors)}</Figure>}
      </dl>
    </Card>
  );
}

export function AgreementTable({ found: { classes, table, against } }: { found: JudgeAgreement }) {
  return (
    <div className="flex max-w-full min-w-0 flex-col gap-1">
      <PlainTable label="The judge against the labels" headings={['Judge', ...classes.map((name) => numeric(name))]}>
        {classes.map((name, row) => (
          <tr key={name}>
            <th scope="row" className="font-medium whitespace-nowrap">
              {name}
            </th>
            {classes.map((label, column) => (
              <td
                key={label}
                className={`num min-w-16 ${row === column ? 'font-semibold' : table[row]![column] ? '' : 'text-muted'}`}
              >
                {formatCount(table[row]![column])}
              </td>
            ))}
          </tr>
        ))}
      </PlainTable>
      <p className="text-muted wrap-anywhere">Rows are the judge, and columns {against}. The bold counts agree.</p>
    </div>
  );
}
