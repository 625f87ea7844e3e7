export { flushWithPage, httpAdapter } from '../../base/telemetry/web/index.ts';
