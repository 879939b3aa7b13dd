import { type Draw, type Moment, textOf } from 'gridcade/client';
import { asMinutes, h, icon, setText, styles } from './kit/dom.js';
import css from './werewolf.css';
import type werewolf from './werewolf.js';

export const buttons = false;

type Now = Moment<typeof werewolf>;

const PHASES = { night: 'Night', talk: 'Day', vote: 'The vote' };
const IDENTITIES = { wolf: 'You are a wolf', seer: 'You are the seer', villager: 'You are a villager' };
const PICTURES = {
  wolf: 'M3 1l6 5h6l6-5v9l2 4-7 4-2 5h-4l-2-5-7-4 2-4zM6 10l1 3h3zM18 10l-4 3h3zM10 18l2 3 2-3z',
  seer: 'M0 12q12-16 24 0q-12 16-24 0M7 12a5 5 0 0 0 10 0a5 5 0 0 0-10 0M10 12a2 2 0 0 1 4 0a2 2 0 0 1-4 0',
  villager: 'M12 2l5 4V3h3v6l3 3h-3v10h-6v-7h-4v7H4V12H1z',
  dead: 'M5 20V9a7 7 0 0 1 14 0v11h3v3H2v-3zM8 9v2h8V9zM8 13v2h8v-2z',
  unknown: 'M7 7a5 5 0 0 1 10 0a5 5 0 0 1-10 0M3 23c0-13 18-13 18 0z',
};

function taskOf({ state: { phase, roles, living }, mySeat, status, legalInputs }: Now): string {
  if (status !== 'playing') return '';
  if (mySeat === null) return phase === 'night' ? 'The village sleeps.' : 'The village looks for a wolf.';
  if (!living.includes(mySeat)) return 'You are dead, but you win if your side does.';
  if (phase === 'talk')
    return roles[mySeat] === 'wolf' ? 'Talk, and do not get caught.' : 'Talk. Who is a wolf?';
  if (phase === 'night' && roles[mySeat] === 'villager') return 'Sleep until morning.';
  if (legalInputs.length === 0) return 'You have chosen. Wait for the timer.';
  if (phase === 'vote') return 'Choose whom to hang.';
  return roles[mySeat] === 'wolf' ? 'Choose whom to eat.' : 'Choose whom to look at.';
}

/** What this viewer knows of a seat: its role, what the seer saw, and who has chosen it in this phase. */
function factsOf(seat: number, { state, log, mySeat }: Now) {
  const seen = log.filter((event) => event.type === 'saw').find(({ data }) => data.target === seat);
  const role = state.roles[seat] ?? (seen?.data.isWolf ? 'wolf' : null);
  const isDead = !state.living.includes(seat);
  return {
    role,
    isDead,
    note: role ?? (seen ? 'no wolf' : ''),
    votes: state.targets.filter((target) => target === seat).length,
    isMyChoice: mySeat !== null && state.targets[mySeat] === seat,
  };
}

function lineOf(event: Now['log'][number], names: Now['names']): HTMLElement {
  if (event.type !== 'said') return h('p', { className: event.type }, textOf(event, names) ?? '');
  // `textOf` would turn a "{1}" that a player has typed into a name.
  return h('p', { className: 'said' }, h('b', {}, names[event.seat ?? 0]), ' ', event.data.words);
}

const draw: Draw<typeof werewolf> = (element, { move }) => {
  const [phase, clock] = [h('b'), h('span', { role: 'timer' })];
  const [identity, task] = [h('p', { className: 'identity' }), h('p', { role: 'status' })];
  const village = h('div', { className: 'village', role: 'group', ariaLabel: 'The village' });
  const chat = h('div', { className: 'chat', role: 'log', ariaLabel: 'Chat', tabIndex: 0 });
  const field = h('input', {
    ariaLabel: 'Message',
    maxLength: 200,
    autocomplete: 'off',
    enterKeyHint: 'send',
  });
  const send = h('button', {}, 'Send');
  const form = h('form', {}, field, send);
  const header = h(
    'header',
    {},
    h('i'),
    h('div', {}, identity, task),
    h('p', { className: 'phase' }, phase, clock),
  );
  const game = h('div', { className: 'game' }, header, village, chat, form);
  element.append(styles(css), game);
  const villagers: HTMLButtonElement[] = [];
  let lastLogged: Now['log'][number] | undefined;
  let endsAt: string | undefined;

  form.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) move({ say: field.value });
  };

  function showClock(): void {
    const seconds = endsAt ? (Date.parse(endsAt) - Date.now()) / 1000 : 0;
    setText(clock, seconds > 0 ? asMinutes(seconds) : '');
  }
  const ticking = setInterval(showClock, 250);

  function showVillager(seat: number, now: Now): void {
    const { role, isDead, note, votes, isMyChoice } = factsOf(seat, now);
    const name = seat === now.mySeat ? 'You' : now.names[seat];
    const isLegal = now.legalInputs.some(({ target }) => target === seat);
    const button = (villagers[seat] ??= village.appendChild(h('button')));
    const tally = votes > 0 && `chosen by ${votes}`;
    button.ariaLabel = [name, isDead && 'dead', note, tally, isMyChoice && 'your choice']
      .filter(Boolean)
      .join(', ');
    button.ariaDisabled = String(!isLegal);
    button.className = [role, isDead && 'dead', isMyChoice && 'chosen'].filter(Boolean).join(' ');
    button.onclick = () => isLegal && move({ target: seat });
    button.replaceChildren(
      icon(PICTURES[isDead ? 'dead' : (role ?? 'unknown')]),
      h('b', { className: 'clipped' }, name),
      h('small', { className: 'clipped' }, note),
      h('mark', { hidden: votes === 0 }, String(votes)),
    );
  }

  function showChat({ log, jump, names }: Now): void {
    const isAtEnd = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 40;
    // Only new lines are added, so that a screen reader reads only those.
    const from = jump || !lastLogged ? 0 : log.indexOf(lastLogged) + 1;
    if (from === 0) chat.replaceChildren();
    chat.append(...log.slice(from).map((event) => lineOf(event, names)));
    lastLogged = log.at(-1);
    if (from === 0 || isAtEnd) chat.scrollTop = chat.scrollHeight;
  }

  function showForm({ state, events, mySeat, canPlay, toMove }: Now): void {
    form.hidden = !canPlay;
    if (mySeat === null) return;
    // The words stay in the field until the server has taken them, so that none are lost.
    for (const event of events)
      if (event.type === 'said' && event.seat === mySeat && field.value.trim().startsWith(event.data.words))
        field.value = field.value.trimStart().slice(event.data.words.length).trimStart();
    const isNight = state.phase === 'night';
    const maySpeak = toMove.includes(mySeat) && (!isNight || state.roles[mySeat] === 'wolf');
    field.disabled = send.disabled = !maySpeak;
    field.placeholder = !maySpeak
      ? 'You cannot talk now'
      : isNight
        ? 'Only wolves hear this'
        : 'Talk to the village';
  }

  return {
    show(now) {
      const { state, mySeat, timer } = now;
      const role = mySeat === null ? null : state.roles[mySeat];
      game.dataset.phase = state.phase;
      phase.textContent = PHASES[state.phase];
      identity.replaceChildren(
        icon(PICTURES[role ?? 'unknown']),
        role ? IDENTITIES[role] : mySeat === null ? 'You are watching' : 'You have no role yet',
      );
      setText(task, taskOf(now));
      endsAt = timer?.endsAt;
      showClock();
      // A host may start with fewer seats than the room had.
      for (const dropped of villagers.splice(state.roles.length)) dropped.remove();
      state.roles.forEach((_, seat) => showVillager(seat, now));
      showChat(now);
      showForm(now);
    },
    dispose: () => clearInterval(ticking),
  };
};

export default draw;
