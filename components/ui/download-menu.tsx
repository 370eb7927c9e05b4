import { useId } from 'react';
import { apiHref, type Query } from '@/lib/view/links';
import { Button } from './button';
import { Icon } from './icon';

interface Props {
  /** The route that gives what the page shows. */
  path: string[];
  query: Query;
  /** What the CSV file holds. */
  table: string;
  /** Whether samples' text can be asked for. */
  quotes?: boolean;
  json?: boolean;
}

/** The files that a page's answer is handed over as. */
export function DownloadMenu({ path, query, table, quotes, json }: Props) {
  const id = useId();
  const files = [
    { label: 'HTML', note: 'one file, with charts', format: 'html' },
    quotes && { label: 'HTML with samples', note: 'quotes their text', format: 'html', samples: true },
    { label: 'Markdown', format: 'md' },
    quotes && { label: 'Markdown with samples', note: 'quotes their text', format: 'md', samples: true },
    { label: 'CSV', note: table, format: 'csv' },
    json && { label: 'JSON', format: 'json' },
  ].flatMap((file) => file || []);
  return (
    <div>
      <Button popoverTarget={id}>
        <Icon name="download" />
        Download
      </Button>
      <div id={id} popover="auto" className="popover p-1">
        {files.map(({ label, note, format, samples }) => (
          <a
            key={label}
            download
            href={apiHref(path, { ...query, format, samples })}
            className="block rounded px-2.5 py-1.5 hover:bg-sunken"
          >
            <span className="font-medium">{label}</span> <span className="text-muted">{note}</span>
          </a>
        ))}
      </div>
    </div>
  );
}
