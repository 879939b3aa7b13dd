import { phraseOf } from '../plain/words.js';
import { cabinetOf } from '../shell/cabinets.js';
import { durationText } from '../shell/when.js';
import type { Terms } from './tables.js';

/** Returns a line such as "2 players · ranked · 1 minute a turn". */
export function describeTerms(kind: string, { seats, ranked, turnSeconds, setup }: Terms): string {
  const hasSetup = Object.keys(setup).length > 0;
  const parts = [
    `${seats} players`,
    ranked && 'ranked',
    turnSeconds !== null && `${durationText(turnSeconds)} a turn`,
    hasSetup && (cabinetOf(kind).describeSetup?.(setup) ?? phraseOf(setup)),
  ];
  return parts.filter(Boolean).join(' · ');
}
