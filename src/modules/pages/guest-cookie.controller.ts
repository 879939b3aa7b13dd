import { Controller, Get, Put, Req, Res } from '@nestjs/common';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DAY_MS } from '../../domain/common/time.js';
import { bearerIn } from '../api/bearer.js';
import { playerIdIn } from '../players/token.js';

/** The longest that browsers keep a cookie. Each visit renews it. */
const MAX_AGE_SECONDS = (400 * DAY_MS) / 1000;

/**
 * Keeps a copy of the guest's token for the server's own pages. After a week without a visit, Safari deletes what a
 * script has stored, but not a cookie that a server has set.
 *
 * The cookie authenticates nothing. With no `Path`, it goes only to this route, under any prefix. A page of another
 * origin can neither read nor set it, since CORS allows no credentials and no PUT.
 */
@Controller('guest/cookie')
export class GuestCookieController {
  @Get()
  read(@Req() request: FastifyRequest, @Res() reply: FastifyReply): void {
    const token = parseCookie(request.headers.cookie ?? '')[nameFor(request)] ?? '';
    void reply.header('cache-control', 'no-store').send(playerIdIn(token) ? token : '');
  }

  /** Anything but a guest's token removes the cookie. */
  @Put()
  write(@Req() request: FastifyRequest, @Res() reply: FastifyReply): void {
    const { authorization, origin } = request.headers;
    const token = bearerIn(authorization) ?? '';
    const cookie = stringifySetCookie({
      name: nameFor(request),
      ...(playerIdIn(token) ? { value: token, maxAge: MAX_AGE_SECONDS } : { value: '', maxAge: 0 }),
      httpOnly: true,
      sameSite: 'strict',
      secure: origin?.startsWith('https:') === true,
    });
    void reply.header('set-cookie', cookie).status(204).send();
  }
}

/** All ports of a host share their cookies. */
function nameFor({ port }: FastifyRequest): string {
  return `gridcade-guest${port ? `-${port}` : ''}`;
}
