import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';
import proxyAddress from '@fastify/proxy-addr';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, type Settings } from '../../settings.js';

const IPV6_GROUPS = 8;
const NETWORK_GROUPS = 4;

/** Says where a request came from. `X-Forwarded-For` counts only as far as trusted proxies wrote it. */
@Injectable()
export class Addresses {
  private readonly isTrusted: (address: string, hop: number) => boolean;

  constructor(@Inject(SETTINGS) { trustedProxies }: Settings) {
    this.isTrusted = proxyAddress.compile(trustedProxies);
  }

  of(request: IncomingMessage): string {
    // A socket that has already closed has no address.
    const address = (proxyAddress(request, this.isTrusted) as string | undefined) ?? '';
    if (!isIPv6(address)) return address;
    return /^::ffff:([\d.]+)$/i.exec(address)?.[1] ?? networkOf(address);
  }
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
