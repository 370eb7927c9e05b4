import { ButtonLink } from '@/components/ui/button';
import type { Suite } from '@/lib/services/views/goals/suite-types';
import { listedFew } from '@/lib/view/format';
import { type Query, suiteHref } from '@/lib/view/links';
import { DatasetChooser } from './dataset-chooser';
import { SuiteAnswer } from './suite-answer';

interface Props {
  suite: Suite;
  /** The datasets and patterns that the suite could have. */
  options: string[];
  /** The period and the filters that the suite shares with the matrix. */
  query: Query;
  period: Query;
}

/** The verdict over the matrix's columns, or over those that the reader chose. */
export function MatrixVerdict({ suite, options, query, period }: Props) {
  const chosen = suite.columns.map(({ name }) => name);
  const whole = { ...query, datasets: chosen.join(',') };
  return (
    <SuiteAnswer suite={suite} period={period} statusHref={(status) => `${suiteHref({ ...whole, status })}#evidence`}>
      <div className="flex flex-wrap items-center gap-2 pt-1">
        <ButtonLink href={suiteHref(whole)}>Open the suite</ButtonLink>
        <DatasetChooser name="suite" options={options} chosen={chosen} />
        <span className="text-muted">Over {listedFew(chosen, 6)}.</span>
      </div>
    </SuiteAnswer>
  );
}
