import { hash } from 'node:crypto';
import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../../domain/features/ports.js';
import { GridcadeError } from '../../domain/model/errors.js';
import type { Reporter } from '../../runtime/reporter.js';
import type { Settings } from '../../settings.js';
import { Name } from '../api/fields.js';
import { hashOf } from './token.js';

const MAX_CACHED_TOKENS = 50_000;
/** A token is verified again this often, so that a key that was withdrawn stops working. */
const TRUST_MS = 5 * 60_000;

export interface Claims {
  readonly playerId: string;
  readonly name: string | undefined;
  readonly expiresAt: number;
}

/** Verifies the JWTs of a studio that has accounts of its own. */
export class StudioTokens {
  private readonly verified = new LRUCache<string, { claims: Promise<Claims>; at: number }>({
    maxSize: MAX_CACHED_TOKENS,
    sizeCalculation: () => 1,
  });

  private constructor(
    private readonly issuer: string,
    private readonly audience: string,
    private readonly keys: JWTVerifyGetKey,
    private readonly clock: Clock,
  ) {}

  static ifSet(
    { jwtIssuer, jwtAudience, jwtJwksUrl }: Settings,
    clock: Clock,
    reporter: Reporter,
  ): StudioTokens | undefined {
    if (!jwtIssuer || !jwtAudience || !jwtJwksUrl) return undefined;
    return new StudioTokens(jwtIssuer, jwtAudience, keysAt(jwtJwksUrl, reporter), clock);
  }

  async claimsOf(token: string): Promise<Claims> {
    const key = hashOf(token);
    const now = this.clock.now();
    let entry = this.verified.get(key);
    if (!entry || now > entry.at + TRUST_MS) {
      this.verified.set(key, (entry = { claims: this.verify(token), at: now }));
      entry.claims.catch(() => this.verified.delete(key));
    }
    const claims = await entry.claims;
    if (now >= claims.expiresAt) throw refused('it has expired');
    return claims;
  }

  private async verify(token: string): Promise<Claims> {
    const { issuer, audience } = this;
    const options = {
      issuer,
      audience,
      requiredClaims: ['sub', 'exp'],
      currentDate: new Date(this.clock.now()),
    };
    const { payload } = await jwtVerify(token, this.keys, options).catch((error: unknown) => {
      throw error instanceof GridcadeError
        ? error
        : refused(error instanceof errors.JOSEError ? error.message : 'it is malformed');
    });
    // Else all the tokens with a blank subject would be one player.
    if (!payload.sub) throw refused('it names no subject');
    return {
      // Other players see ids, and a subject may be an email address.
      playerId: hash('sha256', JSON.stringify([issuer, payload.sub]), 'hex').slice(0, 32),
      name: Name.safeParse(payload.name).data,
      expiresAt: (payload.exp ?? 0) * 1000,
    };
  }
}

/** Tells keys that cannot be fetched, which is no fault of the token's, from a token that names no key. */
function keysAt(url: string, reporter: Reporter): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url));
  const tokenFaults = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
  let outageReported = false;
  return async (header, token) => {
    try {
      const key = await keys(header, token);
      outageReported = false;
      return key;
    } catch (error) {
      if (tokenFaults.some((fault) => error instanceof fault)) throw error;
      if (!outageReported) reporter.fault('JWT_JWKS_URL gave no keys', (error as Error).cause ?? error);
      outageReported = true;
      throw new GridcadeError('UNAVAILABLE', 'The keys that tokens are checked with cannot be fetched.');
    }
  };
}

function refused(cause: string): GridcadeError {
  return new GridcadeError('UNAUTHENTICATED', `This token is refused: ${cause}.`);
}
