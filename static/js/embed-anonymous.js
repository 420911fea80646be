// Served as /embed.js to a listed site, if the server knows a frame's user by nothing but a token and lets anyone in.
// A launcher then has nothing to ask about a visitor who has no token.

import { server } from "./element/sleep.js";
import "./embed.js";

server.skipsNewVisitors = true;
