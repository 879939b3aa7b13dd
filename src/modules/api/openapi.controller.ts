import { Controller, Get } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { VERSION } from '../../package-info.js';
import { openApiDocument } from './openapi.js';
import type { RestController } from './rest-controller.js';

@Controller()
export class OpenApiController {
  private document: object | undefined;

  constructor(private readonly discovery: DiscoveryService) {}

  @Get('openapi.json')
  get(): object {
    const controllers = this.discovery
      .getControllers()
      .map(({ metatype }) => metatype as Partial<RestController>);
    const operations = controllers.flatMap(({ operation }) => operation ?? []);
    return (this.document ??= openApiDocument(operations, VERSION));
  }
}
