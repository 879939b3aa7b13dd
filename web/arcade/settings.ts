import { local } from './storage.js';

const KEY = 'gridcade.settings';
const DEFAULTS = {
  music: true,
  effects: true,
  ghostTargets: false,
  sokobanRanked: false,
  realtimeRanked: false,
};

export type Settings = typeof DEFAULTS;

function remembered(): Partial<Settings> {
  try {
    return JSON.parse(local.getItem(KEY) ?? '{}') as Partial<Settings>;
  } catch {
    return {};
  }
}

const current: Settings = { ...DEFAULTS, ...remembered() };
// Another tab has changed a setting.
addEventListener('storage', () => Object.assign(current, remembered()));

/** Always up to date: read a setting when it is needed. */
export const settings: Readonly<Settings> = current;

export function changeSetting(name: keyof Settings, value: boolean): void {
  Object.assign(current, remembered(), { [name]: value });
  local.setItem(KEY, JSON.stringify(current));
}

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
