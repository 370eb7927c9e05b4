import { formatCount, plural } from './format';

export function importedSentence({ added, unchanged }: { added: number; unchanged: number }): string {
  return `Added ${plural(added, 'review')}${unchanged > 0 ? `; ${formatCount(unchanged)} said nothing new` : ''}.`;
}
