/**
 * Returns a function that tells whether a move comes from the second half of a double click whose first half has moved.
 * The server may have answered in between, and the move would then be played in a position that the player has not seen.
 */
export function watchDoubleClicks(signal: AbortSignal): () => boolean {
  let click: MouseEvent | undefined;
  let hasMoved = false;
  const onClick = (event: MouseEvent): void => {
    click = event;
    if (event.detail !== 2) hasMoved = false;
  };
  addEventListener('click', onClick, { capture: true, signal });
  return () => {
    if (click === undefined || click.eventPhase === Event.NONE) return false;
    const isRepeat = hasMoved && click.detail === 2;
    hasMoved = true;
    return isRepeat;
  };
}
