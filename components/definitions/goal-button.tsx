'use client';

import { lazy, Suspense, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import type { GoalFormProps } from './goal-form';

const GoalForm = lazy(() => import('./goal-form'));

interface Props extends Omit<GoalFormProps, 'onClose'> {
  variant?: 'primary';
  children: string;
}

/** Opens the goal form, filled in with `goal`. */
export function GoalButton({ variant, children, ...form }: Props) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button variant={variant} onClick={() => setOpen(true)}>
        {children}
      </Button>
      <Dialog title={form.stored ? 'Edit goal' : 'New goal'} open={open} onClose={close}>
        <Suspense fallback={<div className="h-96" />}>
          <GoalForm {...form} onClose={close} />
        </Suspense>
      </Dialog>
    </>
  );
}
