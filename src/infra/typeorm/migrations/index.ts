import { PlayersAndGames1798156800000 } from './1798156800000-players-and-games.js';
import { CollectionsAndBests1798160400000 } from './1798160400000-collections-and-bests.js';
import { Leaderboards1798164000000 } from './1798164000000-leaderboards.js';
import { Nodes1798167600000 } from './1798167600000-nodes.js';
import { CollectionEncodings1798169400000 } from './1798169400000-collection-encodings.js';
import { PausesAndReceiptSizes1798329600000 } from './1798329600000-pauses-and-receipt-sizes.js';
import { SeatsAndKeys1798333200000 } from './1798333200000-seats-and-keys.js';
import { Tables1798336800000 } from './1798336800000-tables.js';
import { Transfers1798340400000 } from './1798340400000-transfers.js';
import { BansAndAudit1798344000000 } from './1798344000000-bans-and-audit.js';
import { Webhooks1798347600000 } from './1798347600000-webhooks.js';
import { LinksAndSightings1798351200000 } from './1798351200000-links-and-sightings.js';
import { PeriodsAndRanks1798354800000 } from './1798354800000-periods-and-ranks.js';
import { Checksums1798761600000 } from './1798761600000-checksums.js';
import { Releases1798765200000 } from './1798765200000-releases.js';
import { RoomCodes1798768800000 } from './1798768800000-room-codes.js';
import { DailyChallenges1798772400000 } from './1798772400000-daily-challenges.js';
import { RatingChanges1798776000000 } from './1798776000000-rating-changes.js';

export const MIGRATIONS = [
  PlayersAndGames1798156800000,
  CollectionsAndBests1798160400000,
  Leaderboards1798164000000,
  Nodes1798167600000,
  CollectionEncodings1798169400000,
  PausesAndReceiptSizes1798329600000,
  SeatsAndKeys1798333200000,
  Tables1798336800000,
  Transfers1798340400000,
  BansAndAudit1798344000000,
  Webhooks1798347600000,
  LinksAndSightings1798351200000,
  PeriodsAndRanks1798354800000,
  Checksums1798761600000,
  Releases1798765200000,
  RoomCodes1798768800000,
  DailyChallenges1798772400000,
  RatingChanges1798776000000,
];
