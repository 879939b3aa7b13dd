export type Wave = 'sine' | 'triangle' | 'square';

/** A line of notes in one timbre. */
export interface Voice {
  readonly wave: Wave;
  /** From 0 to 1. */
  readonly volume: number;
  /** A word per beat: a pitch such as `F#4`, a slide such as `C5>G4`, `-` to hold the note, or `.` to rest. */
  readonly notes: string;
}

/** An effect or a tune: voices that sound together. */
export interface Score {
  readonly beatMs: number;
  readonly voices: readonly Voice[];
}

export interface Note extends Omit<Voice, 'notes'> {
  readonly fromHz: number;
  readonly toHz: number;
  readonly seconds: number;
}

const OCTAVE = ['C', 'C#', 'D', 'D#', 'E', 'F', 'F#', 'G', 'G#', 'A', 'A#', 'B'];

function hertzOf(pitch: string): number {
  const octavesAboveA4 = Number(pitch.slice(-1)) - 4 + (OCTAVE.indexOf(pitch.slice(0, -1)) - 9) / 12;
  return 440 * 2 ** octavesAboveA4;
}

/** The notes that start on each beat. */
export function beatsOf({ beatMs, voices }: Score): Note[][] {
  const beats: Note[][] = [];
  for (const { notes, ...timbre } of voices) {
    notes.match(/\S+/g)?.forEach((word, index, words) => {
      const beat = (beats[index] ??= []);
      if (word === '-' || word === '.') return;
      let length = 1;
      while (words[index + length] === '-') length++;
      const [from = word, to = from] = word.split('>');
      beat.push({ ...timbre, fromHz: hertzOf(from), toHz: hertzOf(to), seconds: (length * beatMs) / 1000 });
    });
  }
  return beats;
}
