import { useLiveGame } from 'gridcade/react';
import { useState } from 'react';
import { gridcade } from './client.js';

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const RESULTS = { won: 'You won.', lost: 'You lost.', drawn: 'It is a draw.' };

export function Game({ id }: { id: string }) {
  const game = useLiveGame(gridcade.kind('connect-four'), id);
  const [refusal, setRefusal] = useState('');
  if (game.error) return <p role="alert">{game.error.message}</p>;
  if (!game.live) return <p role="status">Loading…</p>;

  const { board, connection, legalInputs, move, mySeat, seats, status } = game;

  function headline() {
    if (connection === 'reconnecting') return 'Reconnecting…';
    if (status === 'waiting') return 'Send the address of this page to a friend.';
    if (mySeat === null) return 'You are watching.';
    const { outcome } = seats[mySeat];
    if (outcome) return RESULTS[outcome];
    if (status === 'aborted') return 'The game was called off.';
    return legalInputs.length > 0 ? 'Your turn.' : 'Their turn.';
  }

  function drop(column: number) {
    setRefusal('');
    move({ column }).catch((error: Error) => setRefusal(error.message));
  }

  return (
    <>
      <p role="status">{headline()}</p>
      <div className="board">
        {COLUMNS.map((column) => (
          <button
            key={column}
            aria-label={`Column ${column + 1}`}
            disabled={!legalInputs.some((input) => input.column === column)}
            onClick={() => drop(column)}
          >
            {board.map((row, y) => (
              <span key={y} data-disc={row[column]} />
            ))}
          </button>
        ))}
      </div>
      {refusal && <p role="alert">{refusal}</p>}
    </>
  );
}
