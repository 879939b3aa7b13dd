import { h } from './dom.js';

/** Draws on a canvas of `width` by `height` device pixels. */
export type Paint = (context: CanvasRenderingContext2D, width: number, height: number, nowMs: number) => void;

/** A canvas that fills its parent with one pixel per device pixel, and is painted at the display's rate. */
export function animatedCanvas(label: string, paint: Paint): { element: HTMLCanvasElement; dispose(): void } {
  const element = h('canvas', { className: 'fill', role: 'img', ariaLabel: label });
  const context = element.getContext('2d');
  const draw = (nowMs: number): void => {
    const [width, height] = [element.clientWidth, element.clientHeight].map((it) =>
      Math.round(it * devicePixelRatio),
    );
    if (context && width && height) {
      if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
      context.clearRect(0, 0, width, height);
      paint(context, width, height, nowMs);
    }
    request = requestAnimationFrame(draw);
  };
  let request = requestAnimationFrame(draw);
  return { element, dispose: () => cancelAnimationFrame(request) };
}
