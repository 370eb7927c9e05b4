'use client';

import { useAddress } from '@/components/address/use-address';
import { ActionSelect } from '@/components/ui/action-select';
import { Button } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import {
  type FixedSettings,
  NO_SETTINGS,
  parseSettings,
  UNSET,
  writeSettings,
} from '@/lib/domain/decision/settings-param';
import type { SettingChoice } from '@/lib/services/reading/arms/differing';
import { settingWords } from '@/lib/view/short-names';

interface Props {
  choices: SettingChoice[];
  fixed: FixedSettings;
  /** A goal fixes some itself, so an address that names none would not lift them. */
  overGoal?: boolean;
}

/** Keeps only the arms with a chosen value of a setting. The server then ranks and decides among those. */
export function SettingFilters({ choices, fixed, overGoal }: Props) {
  const [, change] = useAddress(['settings', 'row_offset', 'arm']);
  const fix = (settings: FixedSettings) =>
    change({ settings: writeSettings(settings) || (overGoal ? NO_SETTINGS : null), row_offset: null, arm: null });
  return (
    <>
      {Object.entries(fixed).map(([name, value]) => {
        const { [name]: _lifted, ...others } = fixed;
        return (
          <Button key={name} className="max-w-64 border-accent! text-accent" onClick={() => fix(others)}>
            <span className="sr-only">Stop fixing </span>
            <span className="truncate">{settingWords(name, (value ?? UNSET) === UNSET ? 'unset' : String(value))}</span>
            <Icon name="close" />
          </Button>
        );
      })}
      {choices.length > 0 && (
        <ActionSelect
          aria-label="Fix a setting"
          value=""
          onChoose={(chosen) => fix({ ...fixed, ...parseSettings(chosen) })}
          className="w-36 text-muted"
        >
          <option value="">Fix a setting…</option>
          {choices.map(({ name, values }) => (
            <optgroup key={name} label={name}>
              {values.map(({ value, label }) => (
                <option key={value} value={writeSettings({ [name]: value })}>
                  {settingWords(name, label)}
                </option>
              ))}
            </optgroup>
          ))}
        </ActionSelect>
      )}
    </>
  );
}
