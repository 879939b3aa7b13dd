export interface Player {
  readonly id: string;
  readonly name: string;
}
