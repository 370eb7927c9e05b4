import { hereHref, type Query } from '@/lib/view/links';
import { Icon } from './icon';

/** The filters among `keys` that the address holds, each as a link that removes it. */
export function FilterChips({ query, keys }: { query: Query; keys: string[] }) {
  return keys
    .filter((key) => query[key])
    .map((key) => (
      <a
        key={key}
        href={hereHref({ ...query, page: null, [key]: null })}
        className="control inline-flex items-center gap-1.5 border-accent bg-accent-soft text-accent"
      >
        <span className="sr-only">Remove the filter </span>
        {key} <span className="truncate font-medium">{query[key]}</span>
        <Icon name="close" />
      </a>
    ));
}
