import { DownloadLink } from '@/components/ui/button';
import { apiHref, type Query } from '@/lib/view/links';

interface Props {
  id: string;
  /** Says what the files hold. */
  name: string;
  /** Without `show`, the failed and errored samples. */
  filter: Query;
  partial: boolean;
  small?: boolean;
}

export function FailureDownloads({ id, name, filter, partial, small }: Props) {
  return ['csv', 'jsonl'].map((format) => (
    <DownloadLink key={format} small={small} href={apiHref(['reports', id, 'failures'], { ...filter, format })}>
      {name} {format.toUpperCase()}
      {partial && <span className="font-normal text-muted">(partial)</span>}
    </DownloadLink>
  ));
}
