/** Controls for a search parameter that the server reads. A change reloads the page's data from its first page. */
import { asChoices } from '@/lib/view/paged';
import { QueryMenu, type QuerySelectProps } from './query-inputs';

export { QuerySwitch } from './query-inputs';

/** However many options there are, only as many as a menu can list travel to the browser. */
export function QuerySelect({ options, ...rest }: QuerySelectProps) {
  const none = options.filter(({ value }) => value === '');
  const named = asChoices(options.filter(({ value }) => value !== ''));
  return <QueryMenu {...rest} options={options.length > named.length + none.length ? [...none, ...named] : options} />;
}
