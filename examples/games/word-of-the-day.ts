import { defineGame, z } from 'gridcade/game';

const MAX_GUESSES = 6;
const WORDS =
  `acorn badge beach brick cabin candy chair cloud dance dream eagle flame frost ghost grape heart honey ivory jelly
  knife lemon magic maple night ocean olive piano plant queen river robin salad shell stone tiger torch uncle voice whale zebra`.split(
    /\s+/,
  );

/** Each letter of the word answers for one letter of the guess, and those in the right place come first. */
function marksOf(guess: string, word: string) {
  const spare = [...word].filter((letter, place) => letter !== guess[place]);
  return [...guess].map((letter, place) => {
    if (letter === word[place]) return 'right';
    if (!spare.includes(letter)) return 'absent';
    spare.splice(spare.indexOf(letter), 1);
    return 'elsewhere';
  });
}

export default defineGame({
  kind: 'word',
  title: 'Word of the Day',
  help: 'Find the word of five letters in six guesses. Each guess shows which letters are right, and which belong elsewhere.',
  daily: true,
  scoreOrder: 'lowest',
  input: z.object({
    guess: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[a-z]{5}$/, 'Must be five letters'),
  }),
  view: z.object({
    guesses: z.array(
      z.object({ guess: z.string(), marks: z.array(z.enum(['right', 'elsewhere', 'absent'])) }),
    ),
  }),
  start: ({ random }) => ({ word: WORDS[random.pick(WORDS.length)], guesses: [] as string[] }),
  apply({ guesses }, { guess }, { refuse }) {
    if (guesses.includes(guess)) return refuse('You have tried that word.');
    guesses.push(guess);
  },
  outcome: ({ word, guesses }) =>
    guesses.includes(word) ? ['won'] : guesses.length < MAX_GUESSES ? null : ['lost'],
  // A miss counts as one guess more, so that it ranks below every find.
  score: ({ word, guesses }) => guesses.length + Number(!guesses.includes(word)),
  show: ({ word, guesses }) => ({
    guesses: guesses.map((guess) => ({ guess, marks: marksOf(guess, word) })),
  }),
});
