import { DownloadLink } from '@/components/ui/button';
import type { SetView } from '@/lib/services/views/sets/set';
import { apiHref } from '@/lib/view/links';

const FORMATS = [
  ['csv', 'CSV'],
  ['jsonl', 'JSONL'],
  ['ids', 'Ids'],
] as const;

const RERUNS = {
  'lm-eval': { label: 'For lm-evaluation-harness', usage: 'lm_eval … --samples FILE' },
  inspect: { label: 'For Inspect', usage: 'inspect eval … --sample-id "$(cat FILE)"' },
};

export function SetExports({ set: { name, reruns } }: { set: SetView }) {
  const link = (format: string, label: string) => (
    <DownloadLink key={format} href={apiHref(['sets', name], { format })}>
      {label}
    </DownloadLink>
  );
  return (
    <>
      <div className="flex flex-wrap gap-2">{FORMATS.map(([format, label]) => link(format, label))}</div>
      {reruns.map(({ format, notes }) => (
        <div key={format} className="flex flex-wrap items-center gap-x-3 gap-y-1">
          {link(format, RERUNS[format].label)}
          <code className="wrap-anywhere">{RERUNS[format].usage}</code>
          <span className="text-muted wrap-anywhere">{notes.join(' ')}</span>
        </div>
      ))}
    </>
  );
}
