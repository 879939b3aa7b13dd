import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import {
  Controller,
  Get,
  Inject,
  Module,
  NotFoundException,
  type OnModuleInit,
  Param,
  Res,
} from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { PACKAGE_ROOT } from '../../infra/package-info.js';
import { Drawings } from '../kinds/drawings.js';
import { SETTINGS, type Settings } from '../settings/settings.js';
import { GuestCookieController } from './guest-cookie.controller.js';

/** Filled by scripts/build-pages.js. */
const PUBLIC = join(PACKAGE_ROOT, 'dist', 'public');

@Controller()
class PagesController {
  constructor(private readonly drawings: Drawings) {}

  @Get()
  arcade(@Res() reply: FastifyReply): void {
    void reply.sendFile('arcade/index.html');
  }

  @Get('playground')
  playground(@Res() reply: FastifyReply): void {
    void reply.sendFile('playground/index.html');
  }

  @Get('docs')
  docs(@Res() reply: FastifyReply): void {
    void reply.sendFile('docs/index.html');
  }

  /** `gridcade/client` as one ES module, for a page with no build step. */
  @Get('client.js')
  client(@Res() reply: FastifyReply): void {
    void reply.sendFile('client.js');
  }

  /** A drawing is served from the arcade's own origin, as its content security policy requires. */
  @Get('drawings/:kind.js')
  drawing(@Param('kind') kind: string, @Res() reply: FastifyReply): void {
    const drawing = this.drawings.get(kind);
    if (!drawing) throw new NotFoundException();
    const { source, etag } = drawing;
    void reply.headers({ 'cache-control': 'no-cache', etag });
    if (reply.request.headers['if-none-match']?.includes(etag)) void reply.code(304).send();
    else void reply.type('text/javascript; charset=utf-8').send(source);
  }

  /** What `/client.js` imports for a game that is watched with its rules. */
  @Get('client-synced.js')
  syncedPlay(@Res() reply: FastifyReply): void {
    void reply.sendFile('client-synced.js');
  }
}

/** Serves the web pages and, under /static, the files that they load. */
@Module({ controllers: [PagesController, GuestCookieController] })
export class PagesModule implements OnModuleInit {
  constructor(
    private readonly http: HttpAdapterHost,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    const fastify = this.http.httpAdapter.getInstance<FastifyInstance>();
    const hasConsole = this.settings.adminToken !== undefined;
    const allowedPath = (path: string): boolean => hasConsole || !/(^|\/)admin\//.test(path);
    void fastify.register(fastifyStatic, { root: PUBLIC, prefix: '/static/', index: false, allowedPath });
  }
}
