import type { KindInfo } from '../cabinet.js';

/** Where the lowest score is best it counts something else, such as guesses or seconds, and is not called points. */
export function scoreText({ scoreOrder }: KindInfo, score: number): string {
  const figure = score.toLocaleString('en');
  if (scoreOrder === 'lowest') return `Score ${figure}`;
  return `${figure} ${score === 1 ? 'point' : 'points'}`;
}
