import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Card } from '@/components/ui/section';
import type { SourcePreview } from '@/lib/services/writing/upload/types';
import { formatCount, plural } from '@/lib/view/format';

const LISTED = 4;

function some(names: string[]): string {
  const rest = names.length - LISTED;
  return names.slice(0, LISTED).join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : '');
}

function summary({ tasks, samples, systems, datasets }: NonNullable<SourcePreview['contents']>): string {
  if (tasks === 0) return 'No tasks.';
  const size = samples > 0 ? plural(samples, 'sample') : 'summary values only';
  return `${plural(tasks, 'task')}, ${size}: ${some(systems)} on ${some(datasets)}.`;
}

/** The card names the file already. */
function forThePage(message: string, name: string): string {
  const text = message.startsWith(name) ? message.slice(name.length).replace(/^[,:] /, '') : message;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A recognised source, or a table that is skipped for `skipReason` until its columns are given their uses. */
export function SourceCard({
  source,
  skipReason,
  children,
}: {
  source: SourcePreview;
  skipReason?: string;
  children: ReactNode;
}) {
  const { name, format, contents, problem, notes, warnings } = source;
  return (
    <Card className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="font-semibold wrap-anywhere">{name === '.' ? 'These files' : name}</h3>
        <Badge tone="accent">{format}</Badge>
        {skipReason && <Badge tone="warn">skipped</Badge>}
        {problem && <Badge tone="bad">cannot be read</Badge>}
        {contents && <span className="text-muted wrap-anywhere">{summary(contents)}</span>}
        {!contents && !problem && !skipReason && (
          <span className="text-muted">Checked in full when it is imported.</span>
        )}
      </div>
      {skipReason && <Notice tone="warn">{forThePage(skipReason, name)}</Notice>}
      {problem && <Notice tone="bad">{forThePage(problem, name)}</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="text-muted wrap-anywhere">
          {forThePage(note, name)}
        </p>
      ))}
      {children}
    </Card>
  );
}
