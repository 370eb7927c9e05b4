/** Only an address on this server: a login link must not lead anywhere else. */
export function nextAddress(wanted: string | null): string {
  const url = URL.parse(wanted ?? '/', 'http://steelyard');
  const isOwn = url?.origin === 'http://steelyard' && !url.pathname.startsWith('//');
  return isOwn ? url.pathname + url.search + url.hash : '/';
}
