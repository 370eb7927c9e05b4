import { QuerySelect } from '@/components/ui/query-controls';

/** Narrows a page to one family of systems. It is not shown until the project names one. */
export function FamilySelect({ families, clears }: { families: string[]; clears?: string[] }) {
  if (families.length === 0) return null;
  const options = [{ value: '', label: 'Any' }, ...families.map((family) => ({ value: family, label: family }))];
  return <QuerySelect name="family" label="Family" options={options} clears={clears} />;
}
