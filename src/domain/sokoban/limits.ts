import { checkLimit } from '../model/errors.js';

export const MAX_LEVEL_SIDE = 128;
export const MAX_GROUP_DEPTH = 16;
export const MAX_REQUEST_STEPS = 100_000;
export const MAX_LINE_STEPS = 1_000_000;

export function checkRequestSteps(steps: number): void {
  checkLimit(steps, MAX_REQUEST_STEPS, 'steps in a request');
}
