import { MOST_SETTINGS_OF_ROW } from '@/lib/view/paged';
import { settingWords } from '@/lib/view/short-names';

const MOST_SHOWN = 3;

/** An arm's values of the settings that differ, under its name. Those that its label gives are left out. */
export function SettingsLine({ label, settings }: { label: string; settings: Record<string, string> }) {
  const words = Object.entries(settings)
    .filter(([, value]) => value !== 'unset')
    .map(([name, value]) => settingWords(name.slice(name.lastIndexOf('.') + 1), value))
    .filter((text) => !label.includes(text));
  if (words.length === 0) return null;
  const rest = words.length - MOST_SHOWN;
  return (
    <span title={words.join(', ')} className="line-clamp-1 w-full text-xs font-normal text-muted wrap-anywhere">
      {words.slice(0, MOST_SHOWN).join(', ')}
      {Object.keys(settings).length > MOST_SETTINGS_OF_ROW ? ' and many more' : rest > 0 && ` and ${rest} more`}
    </span>
  );
}
