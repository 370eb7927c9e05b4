import { QuerySelect } from '@/components/ui/query-controls';

/** Narrows the page to one of the sets that have items of its datasets. */
export function SetChoice({ sets, chosen }: { sets: string[]; chosen?: string }) {
  if (sets.length === 0 && !chosen) return null;
  const options = [{ value: '', label: 'All items' }, ...sets.map((name) => ({ value: name, label: name }))];
  return <QuerySelect name="set" label="Set" options={options} clears={['by']} />;
}
