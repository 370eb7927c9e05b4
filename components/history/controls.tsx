import { Icon } from '@/components/ui/icon';
import { QuerySelect } from '@/components/ui/query-controls';
import { foldParts, isPattern } from '@/lib/domain/benchmarks';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { EVERY_DATASET } from '@/lib/services/views/history/query';
import type { History } from '@/lib/services/views/history/types';
import { hereHref } from '@/lib/view/links';

interface Props {
  /** What is charted. */
  shown: History;
  dataset: string | undefined;
  datasets: string[];
  goals: Definitions['goals'];
  /** Systems that could be laid over it. */
  others: string[];
  query: Record<string, string | undefined>;
}

const plain = (value: string) => ({ value, label: value });

function suitesOf(datasets: string[], goals: Definitions['goals']) {
  const ofGoals = [...goals].filter(([, goal]) => goal.datasets.filter((name) => datasets.includes(name)).length > 1);
  return [
    { value: '', label: 'None' },
    { value: EVERY_DATASET, label: 'All its usual datasets' },
    ...ofGoals.map(([value, { title }]) => ({ value, label: title ?? value })),
    ...foldParts(datasets)
      .map(({ name }) => name)
      .filter(isPattern)
      .map(plain),
  ];
}

export function HistoryControls({ shown, dataset, datasets, goals, others, query }: Props) {
  const { overlaid, metrics } = shown;
  const addable = others.filter((name) => name !== shown.system && !overlaid.includes(name));
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
      {datasets.length > 1 && !query.suite && (
        <QuerySelect
          name="dataset"
          label="Dataset"
          value={dataset}
          options={datasets.toSorted(byText).map(plain)}
          clears={['metric']}
        />
      )}
      {metrics.length > 1 && !query.suite && (
        <QuerySelect name="metric" label="Metric" options={[{ value: '', label: 'Primary' }, ...metrics.map(plain)]} />
      )}
      {datasets.length > 1 && (
        <QuerySelect name="suite" label="Mean of" options={suitesOf(datasets, goals)} clears={['metric']} />
      )}
      {addable.length > 0 && (
        <QuerySelect
          name="with"
          label="Lay over"
          options={[
            { value: query.with ?? '', label: 'Choose a system' },
            ...addable.map((name) => ({ value: [...overlaid, name].join(','), label: name })),
          ]}
        />
      )}
      {overlaid.map((name) => (
        <a
          key={name}
          href={hereHref({ ...query, with: overlaid.filter((other) => other !== name).join(',') })}
          className="control inline-flex max-w-full items-center gap-1.5 border-accent bg-accent-soft text-accent"
        >
          <span className="sr-only">Remove </span>
          <span className="truncate font-medium">{name}</span>
          <Icon name="close" />
        </a>
      ))}
    </div>
  );
}
