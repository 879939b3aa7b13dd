import { Controller, Get, Header, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { VERSION } from '../../package-info.js';
import { openApiDocument } from './openapi.js';
import type { RestController } from './rest-controller.js';

@Controller()
export class OpenApiController implements OnModuleInit {
  private json = '';

  constructor(private readonly discovery: DiscoveryService) {}

  /** Not on the first request, when it would hold up several ticks. */
  onModuleInit(): void {
    const controllers = this.discovery
      .getControllers()
      .map(({ metatype }) => metatype as Partial<RestController>);
    const operations = controllers.flatMap(({ operation }) => operation ?? []);
    this.json = JSON.stringify(openApiDocument(operations, VERSION));
  }

  @Get('openapi.json')
  @Header('content-type', 'application/json; charset=utf-8')
  get(): string {
    return this.json;
  }
}
