// Nobody is playing rock-paper-scissors: an invitation, and what beats what. Touching any object begins a game.

import { waiting as invite } from "../screens/waiting.js";
import { objects } from "./objects.js";

export const waiting = () => invite(objects("right"));
