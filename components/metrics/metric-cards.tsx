import type { ReactNode } from 'react';
import { DirectionMark } from '@/components/ui/marks';
import { Card, Facts, Section } from '@/components/ui/section';
import type { MetricView } from '@/lib/services/views/catalogue/metric';
import { plural } from '@/lib/view/format';
import { armsHref, datasetHref, goalHref } from '@/lib/view/links';
import { KIND_NAMES } from './metric-row';
import { RoleBadge } from './role-badge';

const MOST_DATASETS = 100;

function definitionOf({
  better,
  kind,
  aggregation,
  plugin,
  framework,
  name,
  variant,
  fails_below,
  fails_above,
}: MetricView) {
  const fails = [fails_below !== null && `below ${fails_below}`, fails_above !== null && `above ${fails_above}`];
  const facts: [string, ReactNode][] = [
    ['Better', <DirectionMark key="better" better={better} />],
    ['Kind', kind && KIND_NAMES[kind]],
    ['Aggregation', aggregation],
    ['A sample fails', fails.filter(Boolean).join(' or ')],
    ['Framework', framework],
    ['Plugin', plugin],
    ['Native name', framework && name],
    ['Variant', variant],
  ];
  return facts.filter(([, value]) => value);
}

function List({ none, children }: { none: string; children: ReactNode[] }) {
  return (
    <Card className="max-h-60 flex-1 overflow-y-auto py-3">
      {children.length > 0 ? (
        <ul className="flex flex-col gap-1.5 wrap-anywhere *:flex *:items-baseline *:justify-between *:gap-4">
          {children}
        </ul>
      ) : (
        <p className="text-muted">{none}</p>
      )}
    </Card>
  );
}

export function MetricCards({ view }: { view: MetricView }) {
  const { id, period, recorded_on, goals, decides } = view;
  // The list follows the pages of the spread below it.
  const from = recorded_on.length > MOST_DATASETS ? (view.page - 1) * view.page_size : 0;
  return (
    <div className="grid gap-5 md:grid-cols-3">
      <Section title="Definition">
        <Card className="flex-1 py-3">
          <Facts facts={definitionOf(view)} />
        </Card>
      </Section>
      <Section title="Recorded on" note="All time, later scorings included">
        <List none="No arm records it yet.">
          {recorded_on.slice(from, from + MOST_DATASETS).map(({ dataset, arms }) => (
            <li key={dataset}>
              <a href={datasetHref(dataset, { ...period.query, metric: id })} className="link-quiet">
                {dataset}
              </a>
              <a href={armsHref({ metric: id, dataset, scorings: true, tz: period.query.tz })} className="link num">
                {plural(arms, 'arm')}
              </a>
            </li>
          ))}
        </List>
        {recorded_on.length > MOST_DATASETS && (
          <p className="text-muted">Of {plural(recorded_on.length, 'dataset')}. Page on below for the others.</p>
        )}
      </Section>
      <Section title="Goals">
        <List none="No goal decides on it or weighs it.">
          {goals.map((goal) => (
            <li key={goal.id}>
              <a href={goalHref(goal.id, period.query)} className="link-quiet">
                {goal.title}
              </a>
              <RoleBadge value={decides.includes(goal.id) ? 'decides' : 'weighs'} />
            </li>
          ))}
        </List>
      </Section>
    </div>
  );
}
