import { type ReactNode, useDeferredValue, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';

/** A table of up to this many lines is rendered whole, and a longer one starts with this many. */
const WHOLE = 125;
/** The lines in a page's HTML. They fill a screen, and the first of them waits for the layout of them all. */
const FIRST = 50;
const BLOCK = 25;
const LINE_HEIGHT = 33;
const NEAR = { rootMargin: '600px', scrollMargin: '600px' };

interface BlockProps {
  lines: number;
  pinned: boolean;
  render: () => ReactNode;
}

/** Holds its rows while it is near the viewport, and only their height while it is not. */
function Block({ lines, pinned, render }: BlockProps) {
  const body = useRef<HTMLTableSectionElement>(null);
  const [near, setNear] = useState(false);
  const lineHeight = useRef(LINE_HEIGHT);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const { isIntersecting, boundingClientRect } = entries.at(-1)!;
      lineHeight.current = boundingClientRect.height / lines || LINE_HEIGHT;
      setNear(isIntersecting);
    }, NEAR);
    observer.observe(body.current!);
    return () => observer.disconnect();
  }, [lines]);

  return <tbody ref={body}>{pinned || near ? render() : <tr style={{ height: lines * lineHeight.current }} />}</tbody>;
}

function usePrinting(): boolean {
  const [printing, setPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('beforeprint', () => flushSync(() => setPrinting(true)), listening);
    window.addEventListener('afterprint', () => setPrinting(false), listening);
    return () => listening.abort();
  }, []);
  return printing;
}

const neverChanges = () => () => {};

/** False on the server and while React takes its HTML over. What then changes is rendered in the background. */
const useIsAwake = () =>
  useDeferredValue(
    useSyncExternalStore(
      neverChanges,
      () => true,
      () => false,
    ),
  );

/** A table's body, which renders only the blocks of lines that the reader can reach soon. */
export function RowWindow<Line>({ lines, render }: { lines: Line[]; render: (line: Line) => ReactNode }) {
  const [firstLines] = useState(lines);
  const printing = usePrinting();
  const atOnce = useIsAwake() ? WHOLE : FIRST;
  if (lines.length <= WHOLE || printing) {
    const shown = printing ? lines : lines.slice(0, atOnce);
    return (
      <tbody>
        {shown.map(render)}
        {shown.length < lines.length && <tr style={{ height: (lines.length - shown.length) * LINE_HEIGHT }} />}
      </tbody>
    );
  }
  const pinnedLines = lines === firstLines ? atOnce : BLOCK;
  const starts = Array.from({ length: Math.ceil(lines.length / BLOCK) }, (_, block) => block * BLOCK);
  return starts.map((start) => (
    <Block
      key={start}
      lines={Math.min(BLOCK, lines.length - start)}
      pinned={start < pinnedLines}
      render={() => lines.slice(start, start + BLOCK).map(render)}
    />
  ));
}
