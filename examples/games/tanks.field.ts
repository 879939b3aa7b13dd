// The canvas of tanks.drawing.ts. One unit is one unit of the rules, in which the field is 100 wide.
import type { Moment } from 'gridcade/client';
import type tanks from './tanks.js';

type Now = Moment<typeof tanks>;
type Tank = Now['state']['tanks'][number];

export const TEAMS = [
  { name: 'Blue', hull: '#3d9bff', turret: '#b5dbff' },
  { name: 'Orange', hull: '#ff8a2b', turret: '#ffd9ae' },
];
const WRECK = { hull: '#4a4a4a', turret: '#262626' };
/** Room around the field for a tank at its edge. */
const MARGIN = 5;
const GLIDE_MS = 40;
const BLAST_MS = 450;

/** Paints at the screen's own rate, and glides between the ticks and over corrections. */
export class Field {
  private readonly pen: CanvasRenderingContext2D;
  private readonly calm = matchMedia('(prefers-reduced-motion)');
  private now: Now | undefined;
  private shown: Tank[] = [];
  private blasts: { x: number; y: number; atMs: number }[] = [];
  private tickedAtMs = 0;
  private paintedAtMs = 0;
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = canvas.getContext('2d')!;
  }

  show(now: Now): void {
    if (now.tick !== this.now?.tick) this.tickedAtMs = performance.now();
    if (now.jump) this.shown = now.state.tanks.map((tank) => ({ ...tank }));
    for (const { type, seat } of now.events)
      if (type === 'hit') this.blasts.push({ ...now.state.tanks[seat ?? 0], atMs: performance.now() });
    this.now = now;
    this.request ||= requestAnimationFrame(() => this.paint());
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
  }

  private paint(): void {
    this.request = requestAnimationFrame(() => this.paint());
    const { canvas, pen, now } = this;
    if (!now) return;
    const nowMs = performance.now();
    const share = 1 - Math.exp((this.paintedAtMs - nowMs) / GLIDE_MS);
    this.paintedAtMs = nowMs;

    const pixels = Math.round(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
    const scale = pixels / (100 + 2 * MARGIN);
    pen.setTransform(scale, 0, 0, scale, MARGIN * scale, MARGIN * scale);
    this.box('#1b2617', -MARGIN, -MARGIN, 100 + 2 * MARGIN, 100 + 2 * MARGIN);
    for (let y = 0; y < 10; y++)
      for (let x = 0; x < 10; x++) this.box((x + y) % 2 ? '#33472a' : '#2f4227', x * 10, y * 10, 10, 10);

    now.state.tanks.forEach((tank, seat) => {
      const shown = this.shown[seat];
      for (const key of ['x', 'y', 'angle'] as const) shown[key] += (tank[key] - shown[key]) * share;
      shown.armour = tank.armour;
      this.paintTank(shown, seat, seat === now.mySeat);
      this.paintLabel(shown, seat === now.mySeat ? 'You' : now.names[seat], seat);
    });

    // A shell flies two units in a tick of 33 ms, and is drawn on its way to where it now is.
    const behind = 2 * Math.max(0, 1 - (nowMs - this.tickedAtMs) / 33);
    for (const shell of now.state.shells)
      this.at(shell, () => {
        this.box(`${TEAMS[shell.seat % 2].hull}88`, -behind - 5, -0.35, 5, 0.7);
        this.disc('#fff', -behind, 0, 0.8);
      });

    this.blasts = this.blasts.filter(({ atMs }) => nowMs - atMs < BLAST_MS);
    for (const { x, y, atMs } of this.blasts) {
      const age = this.calm.matches ? 0.5 : (nowMs - atMs) / BLAST_MS;
      this.disc(`rgb(255 120 40 / ${1 - age})`, x, y, 3 + 6 * age);
      this.disc(`rgb(255 240 170 / ${1 - age})`, x, y, 2 + 3 * age);
    }
  }

  private paintTank(tank: Tank, seat: number, isMine: boolean): void {
    const { hull, turret } = tank.armour > 0 ? TEAMS[seat % 2] : WRECK;
    this.at(tank, () => {
      if (isMine) this.disc('#ffffff30', 0, 0, 5.5);
      if (isMine && tank.armour > 0) for (let x = 8; x < 28; x += 3) this.disc('#ffffff70', x, 0, 0.3);
      this.box('#10130e', -3.2, -2.9, 6.4, 5.8, 0.8);
      for (let x = -2.6; x < 3; x += 1.2) this.box('#5c6355', x, -2.9, 0.4, 5.8);
      this.box(hull, -2.9, -1.9, 5.8, 3.8, 0.7);
      this.box(turret, 0, -0.45, 5, 0.9);
      // The teams differ in shape as well as in colour.
      this.box(turret, -1.5, -1.4, 2.8, 2.8, seat % 2 ? 0.1 : 1.4);
    });
  }

  private paintLabel({ x, y, armour }: Tank, name: string, seat: number): void {
    for (let pip = 0; pip < 3; pip++)
      this.box(pip < armour ? TEAMS[seat % 2].turret : '#0008', x - 3.3 + 2.3 * pip, y - 5.6, 2, 1, 0.3);
    const size = Math.max(2.6, (11 * (100 + 2 * MARGIN)) / this.canvas.clientWidth);
    Object.assign(this.pen, { font: `600 ${size}px system-ui`, textAlign: 'center', fillStyle: '#fff' });
    this.pen.fillText(name, x, y > 90 ? y - 7 : y + 5 + size, 24);
  }

  private at({ x, y, angle }: Omit<Tank, 'armour'>, paint: () => void): void {
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(angle);
    paint();
    this.pen.restore();
  }

  private box(colour: string, x: number, y: number, width: number, height: number, radius = 0): void {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.roundRect(x, y, width, height, radius);
    this.pen.fill();
  }

  private disc(colour: string, x: number, y: number, radius: number): void {
    this.box(colour, x - radius, y - radius, 2 * radius, 2 * radius, radius);
  }
}
