'use client';

import type { ComponentProps } from 'react';
import { useAddress } from '@/components/address/use-address';
import { useRefresh } from '@/components/address/use-refresh';
import { MarkControl } from '@/components/reviews/mark-control';
import type { Change } from '@/components/reviews/use-marks';
import { Button } from '@/components/ui/button';

type Props = Pick<ComponentProps<typeof MarkControl>, 'id' | 'sample' | 'metric'> & { canGoBack: boolean };

/** A label brings the next sample. A note does not, so it is written first. */
export function QueueMarks({ canGoBack, ...marked }: Props) {
  const [{ back }, change] = useAddress(['back'], 'step');
  const [refreshing, refresh] = useRefresh();
  function moveOn({ verdict, score }: Change) {
    if (verdict === undefined && score === undefined) return;
    if (back) change({ back: null });
    else refresh();
  }
  return (
    <div aria-busy={refreshing} className="flex flex-col gap-2">
      <MarkControl {...marked} blind paused={refreshing} onMarked={moveOn} />
      {canGoBack && (
        <Button small className="self-start" onClick={() => change({ back: back ? null : true })}>
          {back ? 'Keep this label and go on' : 'Back to the last label'}
        </Button>
      )}
    </div>
  );
}
