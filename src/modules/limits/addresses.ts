import type { IncomingMessage } from 'node:http';
import { isIPv6, type Socket } from 'node:net';
import proxyAddress from '@fastify/proxy-addr';
import { Inject, Injectable } from '@nestjs/common';
import type { Logger } from 'pino';
import { LOG } from '../../infra/log.js';
import { SETTINGS, type Settings } from '../settings/settings.js';

const IPV6_GROUPS = 8;
const NETWORK_GROUPS = 4;
const MAX_ADDRESS_LENGTH = 45;

/** Where a proxy that nobody has listed is likely to be. Platforms also put theirs in the shared space of RFC 6598. */
const isPrivate = proxyAddress.compile(['loopback', 'linklocal', 'uniquelocal', '100.64.0.0/10']);

export interface Source {
  readonly address: string;
  /** The client that a private address claims to forward for. It may be an unlisted proxy, or the claim may be false. */
  readonly forwardedFor: string | undefined;
}

/** Finds the address that a request came from. `X-Forwarded-For` counts only as far as trusted proxies wrote it. */
@Injectable()
export class Addresses {
  private readonly isTrusted: (address: string, hop: number) => boolean;
  private hasWarned = false;

  constructor(
    @Inject(SETTINGS) { trustedProxies }: Settings,
    @Inject(LOG) private readonly log: Logger,
  ) {
    this.isTrusted = proxyAddress.compile(trustedProxies);
  }

  of(request: IncomingMessage): string {
    return this.sourceOf(request).address;
  }

  sourceOf(request: IncomingMessage): Source {
    // The nearest hop comes first. A socket that has already closed has no address.
    const hops = proxyAddress.all(request).map((hop: string | undefined) => withoutPort(hop ?? ''));
    const client = hops.findIndex((hop, index) => index === hops.length - 1 || !this.isTrusted(hop, index));
    const [address = '', forwardedFor] = hops.slice(client, client + 2).map(subscriberOf);
    if (client === 0 && forwardedFor !== undefined) this.warnOfProxy(hops[0]);
    const mayBeProxy = forwardedFor !== undefined && isPrivate(hops[client] ?? '', client);
    return { address, forwardedFor: mayBeProxy ? forwardedFor.slice(0, MAX_ADDRESS_LENGTH) : undefined };
  }

  /** Returns the peer's address, or nothing for a trusted proxy, whose connection carries many clients' requests. */
  ofPeer({ remoteAddress = '' }: Socket): string | undefined {
    return this.isTrusted(remoteAddress, 0) ? undefined : subscriberOf(remoteAddress);
  }

  private warnOfProxy(address: string | undefined): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    this.log.warn(
      { address },
      'X-Forwarded-For came from an address that is not in TRUSTED_PROXIES. If that is your proxy, add it, or all players share its limits',
    );
  }
}

/** Some proxies, such as Azure's, add the client's port, which differs for each connection. */
function withoutPort(hop: string): string {
  return (/^\[(.+)\](?::\d+)?$/.exec(hop) ?? /^([^:]+):\d+$/.exec(hop))?.[1] ?? hop;
}

function subscriberOf(address: string): string {
  if (!isIPv6(address)) return address;
  return /^::ffff:([\d.]+)$/i.exec(address)?.[1] ?? networkOf(address);
}

/** One IPv6 subscriber has a whole /64 of addresses to choose from. */
function networkOf(address: string): string {
  const withoutZone = address.replace(/%.*/, '');
  const [head = [], tail = []] = withoutZone.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array<string>(IPV6_GROUPS - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, NETWORK_GROUPS)
    .map((group) => parseInt(group, 16).toString(16))
    .join(':');
}
