import { Busboy } from '@fastify/busboy';
import { GridcadeError } from '../../domain/model/errors.js';

const MB = 1024 * 1024;
export const MAX_JSON_BYTES = MB;
export const MAX_UPLOAD_BYTES = 16 * MB;
/** An upload with room for its wrapping: multipart in REST, base64 in GraphQL. */
export const MAX_WRAPPED_UPLOAD_BYTES = 22 * MB;

/** The GraphQL fields that take an upload. Only a request that names one may be larger than a JSON body. */
export const UPLOAD_FIELDS = new Set<string>();

export function tooLarge(): GridcadeError {
  return new GridcadeError(
    'LIMIT_EXCEEDED',
    'The limit is 1 MB in a JSON body, and 16 MB in an upload or a replay.',
  );
}

export function checkGraphqlSize(request: Buffer): void {
  if (request.length > MAX_JSON_BYTES && ![...UPLOAD_FIELDS].some((field) => request.includes(field)))
    throw tooLarge();
}

/** Whatever its content type says, so that a bare `curl -d` works. An empty body is undefined. */
export function jsonIn(body: Buffer | undefined): unknown {
  // Trimming also drops a byte order mark.
  const text = body?.toString().trim();
  try {
    return text ? JSON.parse(text) : undefined;
  } catch (error) {
    throw new GridcadeError('INVALID_INPUT', `The body is not JSON: ${(error as Error).message}`);
  }
}

/** The body itself or, from a form, its one file. */
export async function fileIn(body: Buffer = Buffer.alloc(0), contentType = ''): Promise<Buffer> {
  if (!/^multipart\/form-data/i.test(contentType)) return body;
  const parts = await formParts(body, contentType).catch((error: unknown) => {
    throw new GridcadeError('INVALID_INPUT', `The form cannot be read: ${(error as Error).message}`);
  });
  const named = parts.filter(({ isFile }) => isFile);
  const [file, ...others] = named.length > 0 ? named : parts;
  if (!file || others.length > 0)
    throw new GridcadeError('INVALID_INPUT', 'The form must hold exactly one file.');
  return Buffer.concat(file.chunks);
}

interface FormPart {
  readonly isFile: boolean;
  readonly chunks: Buffer[];
}

function formParts(body: Buffer, contentType: string): Promise<FormPart[]> {
  return new Promise((resolve, reject) => {
    const parts: FormPart[] = [];
    // Every part is taken as bytes, since only the file's reader can tell its encoding.
    Busboy({ headers: { 'content-type': contentType }, isPartAFile: () => true, limits: { parts: 100 } })
      .on('file', (_field, stream, fileName) => {
        const chunks: Buffer[] = [];
        parts.push({ isFile: Boolean(fileName), chunks });
        stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', reject);
      })
      .on('partsLimit', () => reject(new Error('it has more than 100 parts')))
      .on('error', reject)
      .on('finish', () => resolve(parts))
      .end(body);
  });
}
