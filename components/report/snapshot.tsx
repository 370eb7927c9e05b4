import type { ReactNode } from 'react';
import { SampleText } from '@/components/samples/sample-text';
import { Facts } from '@/components/ui/section';
import type { Json, JsonObject } from '@/lib/domain/records';
import type { ReportSnapshot } from '@/lib/services/reading/report/types';
import { plural } from '@/lib/view/format';

const OPEN_ENTRIES = 12;
const OPEN_CHARACTERS = 4000;
const LINE_CHARACTERS = 200;
/** Past this a setting goes to the browser as one folded text, not as thousands of elements. */
const TREE_CHARACTERS = 20_000;
/** A whole configuration with more entries than this has each of its settings as text. */
const TREE_ENTRIES = 1000;

const OF_EACH_RUN = [
  { field: 'settings', label: 'Arm', summary: 'The settings that change answers' },
  { field: 'test', label: 'Test', summary: 'The settings that pick the questions or decide what passes' },
] as const;

const isObject = (value: Json): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function Folded({ summary, children }: { summary: string; children: ReactNode }) {
  return (
    <details>
      <summary className="text-accent">{summary}</summary>
      <div className="pt-1">{children}</div>
    </details>
  );
}

function Setting({ value, outermost }: { value: Json; outermost?: boolean }) {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (!isObject(value) || text === '{}') {
    const isLine = text.trim() !== '' && text.length <= LINE_CHARACTERS && !text.includes('"content":');
    return isLine ? <code className="whitespace-pre-wrap">{text}</code> : <SampleText value={value} />;
  }
  const entries = Object.entries(value);
  const staysOpen = entries.length <= OPEN_ENTRIES && (outermost || text.length <= OPEN_CHARACTERS);
  const body =
    !staysOpen && text.length > TREE_CHARACTERS ? (
      <SampleText value={value} />
    ) : (
      <dl className="flex flex-col gap-0.5">
        {entries.map(([key, member]) => (
          <div key={key} className="flex flex-wrap gap-x-2">
            <dt className="text-muted">
              <code>{key}</code>
            </dt>
            <dd className={isObject(member) ? 'w-full min-w-0 border-l pl-3' : 'min-w-0'}>
              <Setting value={member} />
            </dd>
          </div>
        ))}
      </dl>
    );
  return staysOpen ? body : <Folded summary={plural(entries.length, 'entry', 'entries')}>{body}</Folded>;
}

const Outermost = ({ value }: { value: Json }) => <Setting outermost value={value} />;

function Datasets({ datasets }: Pick<ReportSnapshot, 'datasets'>) {
  const lines = datasets.map(({ name, revision }) => (
    <p key={name}>
      {name}{' '}
      <span className="text-muted">{revision === null ? '(revision not recorded)' : `at revision ${revision}`}</span>
    </p>
  ));
  return datasets.length > OPEN_ENTRIES ? <Folded summary={plural(datasets.length, 'dataset')}>{lines}</Folded> : lines;
}

export function Snapshot({ snapshot }: { snapshot: ReportSnapshot }) {
  const { model, model_revision, framework, framework_version, datasets, prompt, plugins, engine_args, ...other } =
    snapshot;
  const Shown = JSON.stringify(snapshot).split('":').length > TREE_ENTRIES ? SampleText : Outermost;
  const setting = (value: Json): ReactNode =>
    value === null || (typeof value === 'object' && Object.keys(value).length === 0) ? null : <Shown value={value} />;
  const settings = OF_EACH_RUN.flatMap(({ field, label, summary }): [string, ReactNode][] => {
    const stated = datasets.flatMap((run) =>
      Object.keys(run[field] ?? {}).length > 0 ? [[run.name, run[field]]] : [],
    );
    if (stated.length === 0) return [];
    const value = datasets.length === 1 ? stated[0]![1] : Object.fromEntries(stated);
    return [
      [
        label,
        <Folded key={field} summary={summary}>
          <Shown value={value} />
        </Folded>,
      ],
    ];
  });
  const isNames = Array.isArray(plugins) && plugins.every((plugin) => typeof plugin === 'string');
  return (
    <Facts
      facts={[
        ['Model', model],
        ['Model revision', model_revision],
        ['Framework', framework],
        ['Framework version', framework_version],
        [datasets.length === 1 ? 'Dataset' : 'Datasets', <Datasets key="datasets" datasets={datasets} />],
        ['Prompt', setting(prompt)],
        ['Plugins', isNames ? plugins.join(', ') || null : setting(plugins)],
        ['Engine arguments', setting(engine_args)],
        ...settings,
        ...Object.entries(other).map(([key, value]): [string, ReactNode] => [key, setting(value)]),
      ]}
    />
  );
}
