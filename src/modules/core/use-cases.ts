import type { Provider } from '@nestjs/common';
import { Calendar } from '../../domain/features/daily/calendar.js';
import { DailyBoards } from '../../domain/features/daily/daily-boards.js';
import { DailyResources } from '../../domain/features/daily/daily-resources.js';
import { PlayDaily } from '../../domain/features/daily/play-daily.js';
import { GameResources } from '../../domain/features/game-resources.js';
import { Fork } from '../../domain/features/past/fork.js';
import { CopyGame, Past } from '../../domain/features/past/past.js';
import { PastEvents } from '../../domain/features/past/past-events.js';
import { PastFrames } from '../../domain/features/past/past-frames.js';
import { Replays } from '../../domain/features/past/replays.js';
import { Simulate } from '../../domain/features/past/simulate.js';
import { PlayerResources } from '../../domain/features/player-resources.js';
import { ActiveGames } from '../../domain/features/playing/active-games.js';
import { CreateGame } from '../../domain/features/playing/create-game.js';
import { DeleteGame } from '../../domain/features/playing/delete-game.js';
import { GameLoader } from '../../domain/features/playing/game-loader.js';
import { GameWrites } from '../../domain/features/playing/game-writes.js';
import { ListGames } from '../../domain/features/playing/list-games.js';
import { Pause } from '../../domain/features/playing/pause.js';
import { Play } from '../../domain/features/playing/play.js';
import { ReadGame } from '../../domain/features/playing/read-game.js';
import { SendInput } from '../../domain/features/playing/send-input.js';
import { Step } from '../../domain/features/playing/step.js';
import { UnplayableGames } from '../../domain/features/playing/unplayable-games.js';
import { UpdateGame } from '../../domain/features/playing/update-game.js';
import { Chance, Clock } from '../../domain/features/ports.js';
import { QuotaLimits, Quotas } from '../../domain/features/quotas.js';
import { LeaderboardResources, Leaderboards } from '../../domain/features/rankings/leaderboards.js';
import { RatingResources, Ratings } from '../../domain/features/rankings/ratings.js';
import { ReceiptResources, Receipts } from '../../domain/features/receipts.js';
import { Join } from '../../domain/features/seats/join.js';
import { Leave } from '../../domain/features/seats/leave.js';
import { LeaveAll } from '../../domain/features/seats/leave-all.js';
import { Matches, Matchmaker } from '../../domain/features/seats/matches.js';
import { Referee } from '../../domain/features/seats/referee.js';
import { OpenRematch, Rematch } from '../../domain/features/seats/rematch.js';
import { CreateRoomCode, JoinByCode } from '../../domain/features/seats/room-codes.js';
import { Start } from '../../domain/features/seats/start.js';
import { TableResources } from '../../domain/features/seats/table-resources.js';
import { TakeSeat } from '../../domain/features/seats/take-seat.js';
import { WaitingMatches } from '../../domain/features/seats/waiting-matches.js';
import { Shares } from '../../domain/features/shares.js';
import { Rulebook } from '../../domain/game/engine/rulebook.js';
import { Uptime } from '../../domain/game/uptime.js';
import { WatchedGames } from '../../runtime/games/watched-games.js';
import { construct, constructAtOwner } from './providers.js';

/** The use cases that several modules share. Those made by `constructAtOwner` run on the server that holds their game. */
export const USE_CASES: Provider[] = [
  // What every write needs
  construct(Receipts, [ReceiptResources, Clock]),
  construct(Quotas, [PlayerResources, QuotaLimits, Clock, Shares]),
  construct(GameWrites, [ActiveGames, Receipts, Quotas, Clock]),
  construct(UnplayableGames, [GameResources]),

  // Playing
  construct(CreateGame, [ActiveGames, ReadGame, Receipts, Quotas, Clock, Uptime, Chance]),
  construct(ListGames, [GameResources, GameLoader, Rulebook, WatchedGames, Clock]),
  constructAtOwner(ReadGame, [ActiveGames, PlayerResources]),
  constructAtOwner(UpdateGame, [GameWrites]),
  constructAtOwner(DeleteGame, [ActiveGames, UnplayableGames, Receipts, Clock]),
  constructAtOwner(Play, [GameWrites]),
  constructAtOwner(SendInput, [GameWrites]),
  constructAtOwner(Step, [GameWrites]),
  constructAtOwner(Pause, [GameWrites]),

  // A game's past
  constructAtOwner(CopyGame, [ActiveGames]),
  construct(Past, [CopyGame, GameLoader, GameResources]),
  construct(PastFrames, [Past, GameLoader]),
  construct(PastEvents, [Past]),
  construct(Fork, [CreateGame, Past]),
  construct(Simulate, [Past]),
  construct(Replays, [Past, CreateGame, Rulebook]),

  // Seats and matches
  constructAtOwner(Join, [GameWrites]),
  constructAtOwner(CreateRoomCode, [GameWrites, TableResources, Chance]),
  construct(JoinByCode, [TableResources, Join]),
  constructAtOwner(OpenRematch, [GameWrites, CreateGame, GameResources, Rulebook]),
  construct(Rematch, [OpenRematch, Join]),
  constructAtOwner(Start, [GameWrites]),
  constructAtOwner(Leave, [GameWrites, UnplayableGames, PlayerResources]),
  constructAtOwner(TakeSeat, [ActiveGames, Clock]),
  constructAtOwner(Referee, [ActiveGames, UnplayableGames, Clock]),
  construct(LeaveAll, [TableResources, DeleteGame]),
  construct(Matches, [
    Matchmaker,
    CreateGame,
    TakeSeat,
    ReadGame,
    TableResources,
    RatingResources,
    Receipts,
    Quotas,
  ]),
  construct(WaitingMatches, [GameResources]),

  // Rankings
  construct(Leaderboards, [LeaderboardResources, Clock]),
  construct(Ratings, [RatingResources]),

  // Daily challenges
  construct(PlayDaily, [DailyResources, CreateGame, ReadGame, Rulebook, Calendar, Clock, Chance]),
  construct(DailyBoards, [DailyResources, Leaderboards, Calendar, Clock]),
];
