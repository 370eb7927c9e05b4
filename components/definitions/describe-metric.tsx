'use client';

import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/notice';
import type { MetricDefinition } from '@/lib/domain/definitions';
import { messageOf } from '@/lib/domain/errors';
import { MetricForm } from './metric-form';
import { readStored, type Stored } from './stored-definition';

type Opened = { stored: Stored<MetricDefinition> } | { error: string };

/** A button that opens the form for the project's own description of a metric. */
export function DescribeMetric({ metric }: { metric: string }) {
  const [opened, setOpened] = useState<Opened | null>(null);
  const close = () => setOpened(null);
  const open = () =>
    readStored<MetricDefinition>('metrics', metric).then(
      (stored) => setOpened({ stored }),
      (failure) => setOpened({ error: messageOf(failure) }),
    );
  return (
    <>
      <Button onClick={open}>Edit description</Button>
      <Dialog title={`Describe ${metric}`} open={opened !== null} onClose={close}>
        {opened &&
          ('error' in opened ? (
            <ErrorNotice error={opened.error} />
          ) : (
            <MetricForm metric={metric} stored={opened.stored} onClose={close} />
          ))}
      </Dialog>
    </>
  );
}
