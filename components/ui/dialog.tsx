'use client';

import clsx from 'clsx';
import { type MouseEvent, type ReactNode, type SyntheticEvent, useEffect, useId, useRef, useState } from 'react';
import { Button } from './button';
import { Icon } from './icon';

interface Props {
  title: ReactNode;
  open: boolean;
  onClose: () => void;
  /** A panel along the right edge, for reading one row of a table. */
  side?: boolean;
  children: ReactNode;
}

/**
 * A native modal dialog: the browser traps focus, closes it on Escape or a click outside, and gives focus back. Once a
 * form in it has been touched, only its buttons close it, so that a slip loses no draft.
 */
export function Dialog({ title, open, onClose, side, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [hasDraft, setHasDraft] = useState(false);
  const clicked = useRef(false);
  const dismissed = useRef(false);
  useEffect(() => {
    setHasDraft(false);
    clicked.current = false;
    dismissed.current = false;
    if (open) dialog.current?.showModal();
    else dialog.current?.close();
  }, [open]);

  function dismiss() {
    if (!open || dismissed.current) return;
    dismissed.current = true;
    onClose();
  }

  /** The browser tells of the closing itself only later, by when a key may have asked to open the dialog again. */
  function cancel(event: SyntheticEvent) {
    if (event.target !== event.currentTarget) return;
    if (hasDraft) event.preventDefault();
    else dismiss();
  }

  function noteDraft({ target }: SyntheticEvent) {
    if ((target as Element).closest('form')) setHasDraft(true);
  }

  /** The second half of the double click that opened the dialog must not answer it. */
  function screenClick(event: MouseEvent) {
    clicked.current ||= event.detail <= 1;
    if (clicked.current) return noteDraft(event);
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <dialog
      ref={dialog}
      closedby={hasDraft ? 'none' : 'any'}
      onCancel={cancel}
      onInput={noteDraft}
      onClickCapture={screenClick}
      aria-labelledby={open ? titleId : undefined}
      onClose={({ currentTarget }) => currentTarget.open || dismiss()}
      className={clsx(
        'border-line-strong bg-surface text-left text-sm text-ink shadow-xl backdrop:bg-[#11161c]/45',
        side
          ? 'ml-auto h-dvh max-h-none w-3xl max-w-full border-l'
          : 'mx-auto mt-[8vh] max-h-[84vh] w-xl max-w-[calc(100vw-1rem)] rounded-lg border',
      )}
    >
      {open && (
        <>
          <div className="sticky top-0 z-20 flex items-center justify-between gap-4 border-b bg-surface py-2.5 pr-2.5 pl-4">
            <h2 id={titleId} className="text-base font-semibold wrap-anywhere">
              {title}
            </h2>
            <Button variant="quiet" small aria-label="Close" onClick={onClose}>
              <Icon name="close" />
            </Button>
          </div>
          <div className="p-4">{children}</div>
        </>
      )}
    </dialog>
  );
}
