import { SourceMap, type SourceMapPayload } from 'node:module';
import { RulesFault } from '../../domain/game/engine/rules.js';
import { RulesTimeout } from '../../domain/game/engine/watchdog.js';
import { OperatorError } from '../../infra/operator-error.js';
import { describeThrown, isStudios } from '../../server/files/describe-thrown.js';

const INLINE_MAP = '//# sourceMappingURL=data:application/json;base64,';
/** A place in a drawing's bundle, as every browser writes it in a stack. */
const PLACE_IN_DRAWING = /\/drawings\/[^:\s]+:(\d+):(\d+)/g;

/** Says what went wrong in a studio's code, and where. */
export function describeFault(error: unknown): string {
  if (error instanceof OperatorError) return error.message;
  if (error instanceof RulesTimeout)
    return 'The rules did not return, and were stopped. Look for a loop that never ends.';
  return describeThrown(error instanceof RulesFault ? error.cause : error);
}

/** Turns the places in a browser's stack into those in the studio's own files. `code` is the drawing's bundle. */
export function describeDrawingFault(message: string, stack: string, code: string): string {
  const encoded = code.slice(code.lastIndexOf(INLINE_MAP) + INLINE_MAP.length);
  const map = new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMapPayload);
  const frames = [...stack.matchAll(PLACE_IN_DRAWING)].flatMap(([, line, column]) => {
    const origin = map.findOrigin(Number(line), Number(column));
    return 'fileName' in origin
      ? `    at ${origin.fileName}:${origin.lineNumber}:${origin.columnNumber}`
      : [];
  });
  return [`The drawing failed. ${message}`, ...frames.filter(isStudios)].join('\n');
}
