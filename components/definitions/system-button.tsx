'use client';

import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useNavigate } from '@/components/address/navigation';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNotice } from '@/components/ui/notice';
import { sendJson } from '@/components/ui/send-json';
import type { DefinitionsDocument, SystemDefinition } from '@/lib/domain/definitions';
import { messageOf } from '@/lib/domain/errors';
import { familiesIn } from '@/lib/domain/systems';
import { apiHref, systemHref, systemsHref } from '@/lib/view/links';
import { readStored, type Stored } from './stored-definition';

const SystemForm = lazy(() => import('./system-form'));

type Opened = { stored: Stored<SystemDefinition>; families: string[] } | { error: string };

interface Props {
  system: string;
  /** The recorded names that the page shows under it, where they may be others. */
  recorded?: string[];
  /** The page is this system's own, so its address changes with the name. */
  ownsPage?: boolean;
  small?: boolean;
  children?: ReactNode;
}

async function read(system: string): Promise<Opened> {
  const [stored, { systems }] = await Promise.all([
    readStored<SystemDefinition>('systems', system),
    sendJson<DefinitionsDocument>('GET', apiHref(['definitions'])),
  ]);
  return { stored, families: familiesIn(new Map(Object.entries(systems ?? {}))) };
}

/** A button that opens the form for a system's short name, family and price. */
export function SystemButton({ system, recorded = [system], ownsPage, small, children = 'Name and price' }: Props) {
  const [opened, setOpened] = useState<Opened | null>(null);
  const navigate = useNavigate();
  const period = usePeriodQuery();
  const close = () => setOpened(null);
  function done(name: string | null) {
    close();
    if (ownsPage && name !== system) navigate(name === null ? systemsHref(period) : systemHref(name, period));
  }
  return (
    <>
      <Button
        small={small}
        onClick={() => read(system).then(setOpened, (failure) => setOpened({ error: messageOf(failure) }))}
      >
        {children}
      </Button>
      <Dialog title={`Name and price of ${system}`} open={opened !== null} onClose={close}>
        {opened &&
          ('error' in opened ? (
            <ErrorNotice error={opened.error} />
          ) : (
            <Suspense fallback={<div className="h-64" />}>
              <SystemForm system={system} recorded={recorded} {...opened} onDone={done} onClose={close} />
            </Suspense>
          ))}
      </Dialog>
    </>
  );
}
