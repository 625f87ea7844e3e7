export { type GameServer, startServer } from './http.ts';
