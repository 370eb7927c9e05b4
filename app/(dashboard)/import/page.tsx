import type { Metadata } from 'next';
import { Upload } from '@/components/import/upload';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { DownloadLink } from '@/components/ui/button';
import { Command, Empty } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Card, Facts, Section } from '@/components/ui/section';
import { isDemoStore } from '@/db/queries/state';
import { frameworkTitles } from '@/lib/domain/frameworks';
import { store } from '@/lib/http/store';
import { viewer } from '@/lib/http/viewer';
import { apiHref } from '@/lib/view/links';

export const metadata: Metadata = { title: 'Import' };

const EXAMPLE = `system,dataset,item,correct,latency_ms,output
small,news,1,1,412,Sports
small,news,2,0,388,World
large,news,1,1,1630,Sports`;

function WhatIsRead() {
  return (
    <div className="grid gap-5 lg:grid-cols-2">
      <Section title="A table of your own" note="CSV, TSV, xlsx, JSON, JSON Lines or Parquet">
        <Card className="flex grow flex-col gap-3">
          <p>
            Columns of numbers are metrics. What a table leaves out is guessed, and shown here before anything is
            stored.
          </p>
          <pre className="rounded-md bg-sunken px-3 py-2 whitespace-pre-wrap wrap-anywhere">{EXAMPLE}</pre>
        </Card>
      </Section>
      <Section title="What a framework wrote" note="As it lies in its output folder">
        <Card className="flex grow flex-col gap-3">
          <p>{frameworkTitles('and')} are recognised by content.</p>
          <Facts
            facts={[
              ['From a script', <Command key="to">npx steelyard import ./outputs --to URL</Command>],
              ['While a run goes on', <Command key="watch">npx steelyard serve ./outputs --watch</Command>],
            ]}
          />
        </Card>
      </Section>
    </div>
  );
}

export default dashboardPage(async ({ period }) => {
  const [isDemo, { canWrite }] = await Promise.all([isDemoStore(await store()), viewer()]);
  return (
    <>
      <PageHeader title="Import" actions={<DownloadLink href={apiHref(['export'])}>Export everything</DownloadLink>} />
      {isDemo ? (
        <Empty title="The demo keeps to its synthetic data">
          <p>To see your own results, open a store of your own and drop them on this page there.</p>
          <Command>npx steelyard serve</Command>
        </Empty>
      ) : (
        !canWrite && (
          <Empty title="Your token can only read">
            <p>Sign in with a token that has the write role to import results.</p>
          </Empty>
        )
      )}
      {isDemo || !canWrite ? (
        <WhatIsRead />
      ) : (
        <Upload tz={period.zone}>
          <WhatIsRead />
        </Upload>
      )}
    </>
  );
});
