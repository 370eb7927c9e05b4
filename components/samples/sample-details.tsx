import { useRouter } from 'next/navigation';
import { type ReactNode, useDeferredValue, useEffect, useRef, useState } from 'react';
import { useAddress } from '@/components/address/use-address';
import { MarkControl } from '@/components/reviews/mark-control';
import { StatusBadge } from '@/components/ui/badge';
import { JudgeMark, Value } from '@/components/ui/marks';
import { ErrorNotice } from '@/components/ui/notice';
import { Facts } from '@/components/ui/section';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import { patternOf } from '@/lib/domain/text-search';
import type { SampleChoices } from '@/lib/services/reading/samples/choices';
import type { FullSample } from '@/lib/services/reading/samples/page';
import { apiHref, type Query } from '@/lib/view/links';
import { Part, SampleTexts } from './sample-parts';
import { SampleText } from './sample-text';
import { scoreFormat } from './score-format';
import { Sought } from './sought';
import { Timeline } from './timeline';

function Contents({ sample, judgedMetrics }: { sample: FullSample; judgedMetrics: SampleChoices['judged_metrics'] }) {
  const { turns } = sample;
  const scores = Object.entries(sample.scores);
  const tags = Object.entries(sample.tags);
  return (
    <>
      <SampleTexts sample={sample} />
      {Object.entries(sample.explanations).map(([metric, text]) => (
        <Part key={metric} title={`Explanation of ${metric}`} copies={text}>
          <SampleText value={text} />
        </Part>
      ))}
      {turns.length > 0 && <Timeline turns={turns} />}
      {scores.length > 0 && (
        <Part title="Scores">
          <dl className="grid grid-cols-[minmax(0,max-content)_auto] justify-start gap-x-6 gap-y-1">
            {scores.map(([metric, score]) => (
              <div key={metric} className={metric === sample.metric ? 'contents font-semibold' : 'contents'}>
                <dt className="wrap-anywhere">
                  {metric}{' '}
                  {judgedMetrics.map((judge) => judge.id === metric && <JudgeMark key={metric} of={judge} compact />)}
                </dt>
                <dd className="num">
                  <Value value={score} format={scoreFormat([score], metric)} />
                </dd>
              </div>
            ))}
          </dl>
        </Part>
      )}
      {tags.length > 0 && (
        <Part title="Tags">
          <Facts facts={tags.map(([tag, text]) => [tag, <SampleText key={tag} value={text} />])} />
        </Part>
      )}
    </>
  );
}

interface Props {
  id: string;
  /** `dataset:position`. */
  sampleKey: string;
  judgedOn: Query;
  judgedMetrics: SampleChoices['judged_metrics'];
  /** The buttons that move on. */
  children: ReactNode;
}

/** One sample in full. The last one stays until the next has arrived, so the panel does not flicker. */
export function SampleDetails({ id, sampleKey, judgedOn, judgedMetrics, children }: Props) {
  const [loaded, setLoaded] = useState<{ url: string; sample?: FullSample; error?: string }>();
  // The list's search carries over, so that a sample opens on what it was found by.
  const [{ q }] = useAddress(['q']);
  const [typed, setTyped] = useState<string>();
  const search = useDeferredValue(typed ?? q);
  const router = useRouter();
  const frame = useRef<HTMLDivElement>(null);
  const colon = sampleKey.lastIndexOf(':');
  const url = apiHref(['reports', id, 'samples', sampleKey.slice(colon + 1)], {
    dataset: sampleKey.slice(0, Math.max(0, colon)),
    ...judgedOn,
  });

  useEffect(() => {
    let wanted = true;
    sendJson<FullSample>('GET', url)
      .then(
        (sample) => ({ url, sample }),
        (failure) => ({ url, error: messageOf(failure) }),
      )
      .then((result) => {
        if (!wanted) return;
        setLoaded(result);
        frame.current?.closest('dialog')?.scrollTo(0, 0);
      });
    return () => {
      wanted = false;
    };
  }, [url]);

  const sample = loaded?.sample;
  return (
    <div
      ref={frame}
      aria-busy={loaded?.url !== url}
      className="flex flex-col gap-3 transition-opacity aria-busy:opacity-50 aria-busy:delay-200"
    >
      <div className="flex items-start gap-2">
        <p aria-live="polite" className="mr-auto wrap-anywhere">
          {sample && (
            <>
              <StatusBadge status={sample.outcome} /> <strong className="pl-1 font-semibold">Item {sample.item}</strong>
              <span className="text-muted">
                {sample.repeat > 0 && `, repeat ${sample.repeat},`} of{' '}
                {[sample.dataset, sample.subset].filter(Boolean).join(' / ')}
              </span>
            </>
          )}
        </p>
        {children}
      </div>
      <ErrorNotice error={loaded?.error ?? null} />
      {sample && (
        <MarkControl
          id={id}
          sample={sample}
          metric={sample.metric}
          paused={loaded.url !== url}
          onMarked={router.refresh}
        />
      )}
      {(search || (sample && sample.turns.length > 0)) && (
        <input
          type="search"
          className="control w-full"
          aria-label="Find in this sample"
          placeholder="Find in this sample"
          value={typed ?? q ?? ''}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <Sought value={search ? patternOf(search) : null}>
        {sample && <Contents key={loaded.url} sample={sample} judgedMetrics={judgedMetrics} />}
      </Sought>
    </div>
  );
}
