const ANGLES = { right: 0, down: 90, left: 180, up: 270 };

// One unit is one cell, so the picture scales with its box. This markup is fixed: a game's texts go in as textContent.
const PICTURE = `
  <svg width="100%" height="100%" role="img" aria-label="The snake and its apple">
    <pattern id="lawn" width="2" height="2" patternUnits="userSpaceOnUse">
      <path d="M0 0h2v2H0z" fill="#12301f" /><path d="M0 0h1v2h1V1H0z" fill="#173b27" />
    </pattern>
    <text id="score" fill="#ffc933" font-family="ui-monospace, monospace" font-weight="700" />
    <rect id="field" rx="0.3" fill="url(#lawn)" />
    <g id="apple"><circle cy="0.05" r="0.36" fill="#ff5468" /><path d="M0-.25q0-.3.3-.25q0 .3-.3.25" fill="#9be564" /></g>
    <polyline id="body" fill="none" stroke-width="0.7" stroke-linecap="round" stroke-linejoin="round" />
    <g id="head">
      <circle r="0.45" /><path d="M.1-.2h0M.1.2h0" stroke="#fff" stroke-width="0.28" stroke-linecap="round" />
      <path d="M.15-.2h0M.15.2h0" stroke="#0b0c1a" stroke-width="0.14" stroke-linecap="round" />
    </g>
  </svg>`;

/** @type {import('gridcade/client').Draw<typeof import('./snake.js').default>} */
export default function draw(element) {
  element.innerHTML = PICTURE;
  /** @type {(selector: string, attributes: object) => void} */
  const set = (selector, attributes) => {
    for (const [name, value] of Object.entries(attributes))
      element.querySelector(selector)?.setAttribute(name, value);
  };
  /** @param {{ x: number, y: number }} cell */
  const centre = ({ x, y }) => `${x + 0.5} ${y + 0.5}`;

  return {
    show({ board: { length: size }, state: { snake, heading, apple, score }, status }) {
      const skin = status === 'lost' ? '#8a93a8' : '#5ee08a';
      const line = size / 12;
      set('svg', { viewBox: `0 ${-line} ${size} ${size + line}` });
      set('#field', { width: size, height: size });
      set('#apple', apple ? { transform: `translate(${centre(apple)})`, opacity: 1 } : { opacity: 0 });
      set('#body', { points: snake.map(centre).join(' '), stroke: skin });
      set('#head', { transform: `translate(${centre(snake[0])}) rotate(${ANGLES[heading]})`, fill: skin });
      set('#score', { y: -0.3 * line, 'font-size': 0.65 * line });
      element.querySelector('#score')?.replaceChildren(`Score ${score}`);
    },
  };
}
