import { type MouseEvent, type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import type { Conflict, DefinitionWriter } from './use-definition';

interface Props {
  /** What the form edits: "goal". */
  noun: string;
  writer: DefinitionWriter;
  onCancel: () => void;
  onDeleted: () => void;
  /** Follows the notes on a definition that was saved. */
  children?: ReactNode;
}

function ConflictNotice({ noun, writer, onCancel, conflict }: Omit<Props, 'onDeleted'> & { conflict: Conflict }) {
  // Not a submit button, which Enter in any field would press.
  function overrule({ currentTarget, detail }: MouseEvent<HTMLButtonElement>) {
    if (detail > 1) return;
    writer.overrule();
    currentTarget.form!.requestSubmit();
  }
  function discard() {
    onCancel();
    writer.refresh();
  }
  return (
    <Notice tone="bad" title={`Someone ${conflict.deleted ? 'deleted' : 'changed'} this ${noun} after you opened it.`}>
      Nothing of yours is saved yet. {conflict.changes.map(([label, now]) => `${label} is now ${now}.`).join(' ')}
      <div className="flex flex-wrap gap-2 pt-2">
        <Button small onClick={overrule}>
          {conflict.deleted ? 'Bring it back as mine' : 'Replace it with mine'}
        </Button>
        <Button small onClick={discard}>
          Discard mine
        </Button>
      </div>
    </Notice>
  );
}

/** The foot of a definition's form. A double click never answers the question that its first half raised. */
export function FormActions({ noun, writer, onCancel, onDeleted, children }: Props) {
  const { pending, error = null, notes = [], conflict } = writer;
  const [confirming, setConfirming] = useState(false);

  async function remove() {
    setConfirming(false);
    if (await writer.remove()) onDeleted();
  }

  return (
    <div className="sticky bottom-0 -mx-4 -mb-4 flex flex-col gap-2 border-t bg-surface px-4 py-3">
      <div aria-live="polite" className="flex flex-col gap-2 empty:hidden">
        <ErrorNotice error={error} />
        {conflict && <ConflictNotice noun={noun} writer={writer} onCancel={onCancel} conflict={conflict} />}
        {notes.length > 0 && (
          <Notice tone="warn" title="Saved.">
            {notes.join(' ')} {children}
          </Notice>
        )}
        {confirming && (
          <Notice tone="warn" title={`Delete this ${noun}?`}>
            Results stay.{' '}
            <Button small variant="danger" disabled={pending} onClick={(event) => event.detail <= 1 && remove()}>
              Yes, delete it
            </Button>
          </Notice>
        )}
      </div>
      <div className="flex flex-wrap justify-end gap-2">
        {writer.isStored && (
          <Button variant="danger" className="mr-auto" disabled={pending} onClick={() => setConfirming(true)}>
            Delete {noun}
          </Button>
        )}
        <Button variant="quiet" onClick={onCancel}>
          Cancel
        </Button>
        <Button type="submit" variant="primary" disabled={pending}>
          Save
        </Button>
      </div>
    </div>
  );
}
