export { flushWithPage, httpAdapter } from '../../telemetry/web/index.ts';
