import type { TickInput } from '../domain/model/tick-game.js';

/** The inputs that have acted, latest first. It never changes, so clones share it however long it is. */
export interface InputTrail {
  readonly input: TickInput;
  readonly length: number;
  readonly earlier: InputTrail | undefined;
}

export function extend(earlier: InputTrail | undefined, input: TickInput): InputTrail {
  return { input, length: (earlier?.length ?? 0) + 1, earlier };
}

export function inOrder(trail: InputTrail | undefined): TickInput[] {
  const inputs: TickInput[] = [];
  for (let link = trail; link; link = link.earlier) inputs.push(link.input);
  return inputs.reverse();
}
