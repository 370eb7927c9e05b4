'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import type { SourcePreview, UploadPreview } from '@/lib/services/writing/upload/types';
import { formatCount, plural } from '@/lib/view/format';
import { ColumnMapper } from './column-mapper';
import { DropZone } from './drop-zone';
import { ImportOutcome } from './import-outcome';
import { SkippedFiles } from './skipped-files';
import { SourceCard } from './source-card';
import { useUpload } from './use-upload';

const MOST_CARDS = 200;

/** In the order of their names, so that a table keeps its place when a choice makes it readable. */
function cardsOf({ sources, skipped }: UploadPreview): { source: SourcePreview; skipReason?: string }[] {
  const tables = skipped.flatMap(({ name, reason, table }) => {
    const source = { name, format: 'table', contents: null, problem: null, notes: [], warnings: [] };
    return table ? { source: { ...source, tables: [table] }, skipReason: reason } : [];
  });
  return [...sources.map((source) => ({ source })), ...tables].sort((a, b) =>
    a.source.name.localeCompare(b.source.name),
  );
}

/** `children` explain the formats until there are files to show. */
export function Upload({ tz, children }: { tz: string; children: ReactNode }) {
  const { preview, result, choices, activity, isImporting, error, pick, adjust, start } = useUpload(tz);
  const cards = preview ? cardsOf(preview) : [];
  const ready = preview?.sources.filter(({ problem }) => !problem).length ?? 0;
  const unreadable = (preview?.sources.length ?? 0) - ready;

  return (
    <>
      <DropZone compact={Boolean(preview ?? result)} disabled={isImporting} onPick={pick} />
      <div role="status" className="-my-2 flex min-h-5 flex-wrap items-center gap-x-3 text-muted wrap-anywhere">
        {activity && (
          <>
            <progress aria-label="Progress" value={activity.share} className="h-2 w-40" />
            {activity.text}…
          </>
        )}
        {result && <span className="sr-only">The import has ended.</span>}
      </div>
      <ErrorNotice error={error} />
      {preview && (
        <Section
          title={ready > 0 ? `${plural(ready, 'source')} ready to import` : 'Nothing is ready to import'}
          note={`${unreadable > 0 ? `${formatCount(unreadable)} cannot be read. ` : ''}Times without an offset are read in ${tz}.`}
          actions={
            <Button variant="primary" disabled={ready === 0 || activity !== null} onClick={start}>
              Import
            </Button>
          }
        >
          {cards
            .filter(
              ({ source }, at) =>
                at < MOST_CARDS || source.problem || source.tables.length + source.warnings.length > 0,
            )
            .map(({ source, skipReason }) => (
              <SourceCard
                key={`${source.format} ${source.tables[0]?.file ?? source.name}`}
                source={source}
                skipReason={skipReason}
              >
                {source.tables.map((table) => (
                  <ColumnMapper
                    key={table.file}
                    table={table}
                    isNamed={source.tables.length > 1}
                    choices={choices.get(table.file) ?? {}}
                    disabled={isImporting}
                    onChange={(choice) => adjust(table.file, choice)}
                  />
                ))}
              </SourceCard>
            ))}
          {cards.length > MOST_CARDS && <p className="text-muted">Further sources are imported but not listed here.</p>}
          <SkippedFiles files={preview.skipped.filter(({ table }) => !table)} open={cards.length === 0} />
        </Section>
      )}
      {result && <ImportOutcome result={result} />}
      {!preview && !result && children}
    </>
  );
}
