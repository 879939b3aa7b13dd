import { Module } from '@nestjs/common';
import { ApiModule } from '../api/api.module.js';
import { GraphqlModule } from '../graphql/graphql.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { SocketServer } from './socket-server.js';

@Module({ imports: [ApiModule, GraphqlModule, LimitsModule], providers: [SocketServer] })
export class SocketsModule {}
