import { Global, Module } from '@nestjs/common';
import { APP_FILTER, DiscoveryModule } from '@nestjs/core';
import { Authenticator } from '../players/authenticator.js';
import { Gate } from './gate.js';
import { OpenApiController } from './openapi.controller.js';
import { ProblemFilter } from './problem.filter.js';
import { Problems } from './problem.js';

/** What every operation relies on. */
@Global()
@Module({
  imports: [DiscoveryModule],
  controllers: [OpenApiController],
  providers: [Authenticator, Gate, Problems, { provide: APP_FILTER, useClass: ProblemFilter }],
  exports: [Authenticator, Gate, Problems],
})
export class ApiModule {}
