import type { ReactNode } from 'react';
import { Charts } from '@/components/goals/charts';
import { WhatIf } from '@/components/goals/what-if';
import { FamilySelect } from '@/components/systems/family-select';
import { PriceOffer } from '@/components/systems/price-offer';
import { writeSettings } from '@/lib/domain/decision/settings-param';
import { asGroup } from '@/lib/services/views/goals/suite-group';
import type { Suite } from '@/lib/services/views/goals/suite-types';
import type { GoalView } from '@/lib/services/views/goals/types';
import { cleared, hereHref, type Query, WHAT_IF_KEYS } from '@/lib/view/links';
import { asChoices, withFewSettings } from '@/lib/view/paged';
import { suiteTerms } from '@/lib/view/suite-terms';
import { ByDataset } from './by-dataset';
import { SuiteAnswer } from './suite-answer';
import { SuiteRanking } from './suite-ranking';

interface Props {
  suite: Suite;
  view: Pick<GoalView, 'period' | 'effective' | 'strategy' | 'what_if' | 'metrics' | 'notes' | 'families'>;
  canWrite: boolean;
  query: Record<string, string | undefined>;
  /** The route that gives this suite, and the metric that was asked for, if one was. */
  path: string[];
  metric: string | undefined;
  /** Buttons that keep the changes. */
  children?: ReactNode;
}

const SUITE_KEYS = [...WHAT_IF_KEYS, 'datasets', 'weights', 'systems', 'family', 'unfold'];

/** The body of a suite's page, and of a goal's that combines its datasets. */
export function SuiteDecision({ suite, view, query, path, metric, canWrite, children }: Props) {
  const { period, effective } = view;
  // What goes to the browser leaves out the values by dataset, which only the last table shows.
  const ranking = {
    ...suite,
    datasets: [],
    differing: asChoices(suite.differing),
    columns: [],
    systems: suite.systems.map((row) => ({ ...withFewSettings(row), values: [] })),
  };
  const group = asGroup(ranking);
  const terms: Query = Object.fromEntries(SUITE_KEYS.map((key) => [key, query[key]]));
  const compareQuery = {
    ...{ ...period.query, ...suiteTerms({ ...effective, metric }) },
    ...{ unfold: query.unfold, settings: writeSettings(effective?.settings ?? {}) },
  };
  return (
    <div className="flex flex-col gap-3">
      <SuiteAnswer
        suite={suite}
        period={period.query}
        notes={view.notes}
        statusHref={(status) => `${hereHref({ ...query, q: null, status })}#evidence`}
      />
      <WhatIf
        {...{ effective, strategy: view.strategy, metrics: asChoices(view.metrics), query }}
        group={{ ...group, metric: { ...group.metric, id: metric ?? "each dataset's own" } }}
        reset={view.what_if ? hereHref({ ...query, ...cleared(WHAT_IF_KEYS) }) : null}
      >
        <FamilySelect families={view.families} />
        {children}
      </WhatIf>
      <PriceOffer systems={suite.unpriced} canWrite={canWrite} />
      <Charts group={group} zone={period.zone} />
      <div id="evidence" className="scroll-mt-2">
        <SuiteRanking
          suite={ranking}
          source={{ path, query: { ...period.query, ...terms } }}
          compareQuery={compareQuery}
        />
      </div>
      <ByDataset suite={suite} period={period.query} query={query} />
    </div>
  );
}
