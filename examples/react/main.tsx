// Connect Four against a bot or a friend. Run these side by side:
//   npm start -- --game examples/games/connect-four.ts
//   npx vite examples/react
import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { gridcade } from './client.js';
import { Game } from './game.js';

function App({ firstId }: { firstId: string | null }) {
  const [id, setId] = useState(firstId);
  const [problem, setProblem] = useState('');

  async function play(bots: number) {
    try {
      const { id, invite } = await gridcade.kind('connect-four').create({ bots });
      history.replaceState(null, '', `?${new URLSearchParams(invite ? { id, invite } : { id })}`);
      setId(id);
      setProblem('');
    } catch (error) {
      setProblem((error as Error).message);
    }
  }

  return (
    <>
      <h1>Connect Four</h1>
      <nav>
        <button onClick={() => play(1)}>Play a bot</button>
        <button onClick={() => play(0)}>Play a friend</button>
      </nav>
      {problem && <p role="alert">{problem}</p>}
      {id && <Game key={id} id={id} />}
    </>
  );
}

const root = createRoot(document.querySelector('main')!);
const { id = null, invite } = Object.fromEntries(new URLSearchParams(location.search));
try {
  await gridcade.signIn();
  if (id && invite) await gridcade.api.joinGame({ id, input: { invite } });
  root.render(
    <StrictMode>
      <App firstId={id} />
    </StrictMode>,
  );
} catch (error) {
  root.render(<p role="alert">{(error as Error).message}</p>);
}
