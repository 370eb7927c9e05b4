'use client';

import { useContext, useState } from 'react';
import { Button } from '@/components/ui/button';
import type { Json, JsonObject, Part, Turn } from '@/lib/domain/records';
import { plural } from '@/lib/view/format';
import { Marked, Sought } from './sought';

/** What shows of each end of a long text. */
const END_CHARACTERS = 800;
const END_LINES = 8;
const LEAST_FOLDED = 400;
const FOLD_TURNS = 8;
/** A browser takes seconds to lay out megabytes, so a long text unfolds in steps. */
const UNFOLD_CHARACTERS = 200_000;

const PART_LABELS = {
  text: null,
  reasoning: 'Reasoning',
  error: 'Error',
  tool_call: 'Tool call',
  tool_result: 'Tool result',
};

const isObject = (value: Json): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const hasOnly = (value: JsonObject, keys: string[]) => Object.keys(value).every((key) => keys.includes(key));

function isPart(value: Json): boolean {
  if (!isObject(value) || !hasOnly(value, ['type', 'text', 'name', 'id', 'arguments'])) return false;
  if (!Object.hasOwn(PART_LABELS, String(value.type)) || typeof (value.name ?? '') !== 'string') return false;
  return typeof (value.type === 'tool_call' ? value.name : value.text) === 'string';
}

/** Anything else is shown as JSON, so that nothing in it is hidden. */
function isTurn(value: Json): value is Turn {
  if (!isObject(value) || !hasOnly(value, ['role', 'content', 'tokens_in', 'tokens_out', 'duration_ms'])) return false;
  const { role, content } = value;
  return typeof role === 'string' && (typeof content === 'string' || (Array.isArray(content) && content.every(isPart)));
}

/** The middle is what folds: a prompt ends on its question, and an output on its answer. */
function fold(text: string, unfolded: number): [start: string, end: string] {
  const start = text.slice(0, END_CHARACTERS).split('\n', END_LINES).join('\n').length + unfolded;
  const end = text.slice(-END_CHARACTERS).split('\n').slice(-END_LINES).join('\n');
  if (text.length - start - end.length < LEAST_FOLDED) return [text, ''];
  return [text.slice(0, start).replace(/\p{Cs}$/u, ''), end.replace(/^\p{Cs}/u, '')];
}

export function FoldedText({ text, code }: { text: string; code?: boolean }) {
  const [unfolded, setUnfolded] = useState(0);
  const sought = useContext(Sought);
  if (text.trim() === '') return <p className="text-muted italic">{text === '' ? 'empty' : 'only white space'}</p>;
  const found = sought ? text.search(sought) : -1;
  // Where a search ends up deep in a long text, what comes before is left out.
  const skipped = found > UNFOLD_CHARACTERS ? found - END_CHARACTERS : 0;
  const [start, end] = fold(text.slice(skipped), unfolded + (found < 0 ? 0 : UNFOLD_CHARACTERS));
  const hidden = text.length - skipped - start.length - end.length;
  return (
    <div
      dir="auto"
      className={`min-w-0 whitespace-pre-wrap wrap-anywhere ${code ? 'font-mono text-xs leading-5' : ''}`}
    >
      {skipped > 0 && '…'}
      <Marked text={start} />
      {hidden > 0 && (
        <>
          {'…\n'}
          <Button small className="my-1 font-sans" onClick={() => setUnfolded(unfolded + UNFOLD_CHARACTERS)}>
            Show {hidden > UNFOLD_CHARACTERS && 'more of '}the {plural(hidden, 'character')} between
          </Button>
          {'\n…'}
          <Marked text={end} />
        </>
      )}
    </div>
  );
}

function TurnPart({ part }: { part: Part }) {
  const label = PART_LABELS[part.type];
  return (
    <div className="mt-1">
      {label && (
        <div className="text-xs text-muted italic wrap-anywhere">
          {label}
          {'name' in part && part.name && `: ${part.name}`}
        </div>
      )}
      {part.type === 'tool_call' ? (
        part.arguments !== undefined && <SampleText value={part.arguments} />
      ) : (
        <FoldedText code={part.type === 'tool_result'} text={part.text} />
      )}
    </div>
  );
}

/** Of a long conversation the last turns show first: the earlier ones are mostly examples that every item shares. */
function Conversation({ turns }: { turns: Turn[] }) {
  const [whole, setWhole] = useState(false);
  const sought = useContext(Sought);
  const hidden = whole || sought || turns.length <= FOLD_TURNS ? 0 : turns.length - FOLD_TURNS / 2;
  return (
    <div className="flex min-w-0 flex-col items-start gap-2">
      {hidden > 0 && (
        <Button small onClick={() => setWhole(true)}>
          Show the first {plural(hidden, 'turn')}
        </Button>
      )}
      {[...turns.entries()].slice(hidden).map(([at, { role, content }]) => (
        <div key={at} className="w-full border-l-2 border-line-strong pl-3">
          <div className="text-xs font-medium text-muted wrap-anywhere">{role}</div>
          {typeof content === 'string' ? (
            <FoldedText text={content} />
          ) : (
            [...content.entries()].map(([place, part]) => <TurnPart key={place} part={part} />)
          )}
        </div>
      ))}
    </div>
  );
}

/** An input, output or prompt: text, a conversation or other JSON. Nothing in it is ever read as markup. */
export function SampleText({ value }: { value: Json | undefined }) {
  if (value === null || value === undefined) return <p className="text-muted">not recorded</p>;
  if (typeof value === 'string') return <FoldedText text={value} />;
  if (Array.isArray(value) && value.length > 0 && value.every(isTurn)) return <Conversation turns={value} />;
  const line = JSON.stringify(value);
  return <FoldedText code text={line.length <= 80 ? line : JSON.stringify(value, null, 2)} />;
}
