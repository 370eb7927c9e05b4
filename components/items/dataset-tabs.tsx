import { Tabs } from '@/components/ui/tabs';
import { datasetHref, itemsHref, type Query } from '@/lib/view/links';

/** `kept` is what follows the reader from one tab to the other. */
export function DatasetTabs({ dataset, current, kept }: { dataset: string; current: 'arms' | 'items'; kept: Query }) {
  return (
    <Tabs
      label="Views of the dataset"
      links={[
        { label: 'Arms', href: datasetHref(dataset, kept), current: current === 'arms' },
        { label: 'Items', href: itemsHref({ dataset, ...kept }), current: current === 'items' },
      ]}
    />
  );
}
