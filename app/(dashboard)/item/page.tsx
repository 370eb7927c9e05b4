import { ItemAnswers } from '@/components/items/item-answers';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { SampleText } from '@/components/samples/sample-text';
import { PageHeader } from '@/components/ui/page-header';
import { Card, Facts, Section } from '@/components/ui/section';
import { abridged } from '@/lib/domain/abridged';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { gridQuery, itemQuery } from '@/lib/services/views/items/query';
import { formatCount, plural } from '@/lib/view/format';
import { itemsHref } from '@/lib/view/links';

export const metadata = { title: 'Item · Datasets' };

/** An arm's name leads to the whole sample. */
const MOST_CHARACTERS = 100_000;

export default dashboardPage(async ({ query }) => {
  const found = await ask('getItem', validate(itemQuery, query));
  const { dataset, subset, item, arms, failed, flaky, same_wrong, left_out } = found;
  return (
    <>
      <PageHeader
        title={subset === null ? item : `${subset} ${item}`}
        parent={{ label: `Items of ${dataset}`, href: itemsHref(validate(gridQuery, query)) }}
      >
        {formatCount(failed)} of {plural(arms, 'arm')} {failed === 1 ? 'fails' : 'fail'} this item
        {same_wrong && ', all with the same answer. Check whether the expected answer is right'}
        {flaky > 0 && `, and ${plural(flaky, 'is', 'are')} flaky on it`}.
      </PageHeader>
      <Card>
        <Facts
          facts={[
            ['Question', <SampleText key="input" value={abridged(found.input, MOST_CHARACTERS)} />],
            ['Expected', <SampleText key="expected" value={abridged(found.expected, MOST_CHARACTERS)} />],
          ]}
        />
      </Card>
      <Section
        title="Answers"
        note={`Judged on ${found.metric}. An arm's name opens its whole sample, with its own prompt.${left_out > 0 ? ` Not shown: ${plural(left_out, 'more attempt')}.` : ''}`}
      >
        <ItemAnswers found={found} />
      </Section>
    </>
  );
});
